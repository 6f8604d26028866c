// What the tests in VS Code's extension host are written with.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const { commands, ConfigurationTarget, languages, Uri, window, workspace } = require('vscode');

const WAIT_LIMIT_MS = 120_000;
const POLL_MS = 50;

const tests = [];
const test = (name, body) => new RegExp(process.env.TEST_NAME ?? '').test(name) && tests.push({ name, body });
const pathOf = (name) => join(workspace.workspaceFolders[0].uri.fsPath, name);
const run = commands.executeCommand;

async function until(what, condition) {
  for (const deadline = Date.now() + WAIT_LIMIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

async function show(name) {
  return (await window.showTextDocument(Uri.file(pathOf(name)), { preview: false })).document;
}

function diagnosed(uri, condition = ({ length }) => length > 0) {
  return until(
    `diagnostics of ${uri.path}`,
    () => condition(languages.getDiagnostics(uri)) && languages.getDiagnostics(uri),
  );
}

async function openLog(name) {
  const document = await show(name);
  await diagnosed(document.uri);
  return document;
}

async function hoverText(uri, position) {
  const hovers = await run('vscode.executeHoverProvider', uri, position);
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
}

async function withSetting(key, value, body) {
  const set = (to) => workspace.getConfiguration('kubeKlog').update(key, to, ConfigurationTarget.Global);
  await set(value);
  await body().finally(() => set(undefined));
}

async function runTests() {
  let failed = 0;
  for (const { name, body } of tests) {
    try {
      await body();
      console.log(`  ✓ ${name}`);
    } catch (error) {
      failed += 1;
      console.log(`  ✗ ${name}\n${error.stack}`);
    }
  }
  console.log(`editor: ${tests.length - failed} passed, ${failed} failed`);
  if (failed > 0) throw new Error(`${failed} editor tests failed.`);
  writeFileSync(pathOf('suite-finished'), '');
}

module.exports = { diagnosed, hoverText, openLog, pathOf, run, runTests, show, test, until, withSetting };
