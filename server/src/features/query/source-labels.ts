// What stands before each line of merged logs. It has the form of `kubectl logs --prefix`, which is read back as streams.
import { group } from 'd3-array';
import type { LogModel } from '../../model/log-model';
import { memoise } from '../../store/memoise';
import { joinParts } from '../../text/phrases';
import { allSourcesOf, type RecordSource } from '../../model/record-source';

/** A longer prefix is not known for one. */
const MAX_LENGTH = 120;

/** Each is as short as tells its writer from the others. */
export const labelsOf = memoise((model: LogModel): ReadonlyMap<RecordSource, string> => {
  const sources = allSourcesOf(model);
  const namespaces = group(
    sources,
    ({ pod }) => pod,
    ({ namespace }) => namespace,
  );
  const fileNames = shortestEndings(sources.filter((one) => !isNamed(one)).map(({ log }) => log.path));
  const labelOf = (source: RecordSource): string => {
    const { node, namespace, pod, container, unit, log } = source;
    if (pod) return label('pod', (namespaces.get(pod)?.size ?? 0) > 1 && namespace, pod, container);
    return isNamed(source) ? label('node', node, container ?? unit) : label('file', fileNames.get(log.path));
  };
  return new Map(sources.map((source) => [source, labelOf(source)]));
});

export function withLabel(text: string, label: string): string {
  return `${label}${text.slice(0, -1).replaceAll('\n', `\n${label}`)}\n`;
}

export function withoutLabel(line: string): string {
  return line.replace(/^\[\S+\] /, '');
}

function isNamed({ pod, node, container, unit }: RecordSource): boolean {
  return !!pod || (!!node && !!(container ?? unit));
}

function label(kind: string, ...names: readonly (string | false | undefined)[]): string {
  const name = joinParts(names, '/').replace(/[^\p{L}\d_./-]/gu, '_');
  return `[${kind}/${name.slice(-MAX_LENGTH)}] `;
}

/** For each path, as few of its last parts as no other path ends with. */
function shortestEndings(paths: readonly string[]): Map<string, string> {
  const endings = new Map<string, string>();
  let open = [...new Set(paths)];
  for (let parts = 1; open.length > 0; parts += 1) {
    const byEnding = group(open, (path) => path.split('/').slice(-parts).join('/'));
    for (const [ending, [path = '', another]] of byEnding)
      if (another === undefined) endings.set(path, ending);
    open = open.filter((path) => !endings.has(path));
  }
  return endings;
}
