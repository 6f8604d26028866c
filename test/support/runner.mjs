// Reads a step's output as GitHub's runner does (actions/runner, src/Runner.Common/ActionCommand.cs).

const decoded = (text, codes) =>
  codes.reduce((result, code) => result.replaceAll(code, decodeURIComponent(code)), text);

function commandIn(line) {
  const [, name, pairs = '', data] = /^[\s\x85]*::([a-z-]+)(?: (.*?))?::(.*)$/is.exec(line) ?? [];
  if (!name) return line.includes('##[') ? { name: 'older form', message: line } : [];
  const properties = pairs
    .split(',')
    .filter(Boolean)
    .map((pair) => pair.split(/=(.*)/s, 2).map((text) => decoded(text, ['%0D', '%0A', '%3A', '%2C', '%25'])));
  return { name, ...Object.fromEntries(properties), message: decoded(data, ['%0D', '%0A', '%25']) };
}

export const commandsIn = (output) => output.split(/\r\n?|\n/).flatMap(commandIn);
