// How a record's place is written for a reader.
import { group } from 'd3-array';
import { writerOf, type BundledLog } from '../analysis/logs';
import { logOf, pathOf, type LogModel } from '../model/log-model';
import type { Citation } from '../protocol';
import { memoise } from '../store/memoise';
import type { Place } from '../store/table';
import { joinParts } from '../text/phrases';

/** A path of this length still fits beside a reason, and a terminal can open it. */
const MAX_SHORT_PATH = 32;

export function citationOf(model: LogModel, place: Place): Citation {
  const spot = { line: place.line, character: place.column };
  const log = model.isBundle ? logOf(model, place) : undefined;
  if (!log) return { ...spot, text: `line ${lineOf(model, place)}` };
  return { ...spot, path: log.path, text: `${shortNamesOf(model).get(log)}:${place.line + 1}` };
}

/** `12`, or `12:340` where records share a line. */
function lineOf({ totals }: LogModel, { line, column }: Place): string {
  return `${line + 1}${totals.isFlattened ? `:${column + 1}` : ''}`;
}

/** The line, after its file's whole path in a bundle. */
export function pathAndLineOf(model: LogModel, place: Place): string {
  return joinParts([model.isBundle && pathOf(model, place), lineOf(model, place)], ':');
}

/** The first of each log's names that no other file has. */
const shortNamesOf = memoise(({ logs }: LogModel): Map<BundledLog, string> => {
  const named = logs.map((log) => ({ log, names: namesOf(log) }));
  const bearers = group(
    named.flatMap(({ log, names }) => names.map((name) => ({ name, file: log.file }))),
    ({ name }) => name,
    ({ file }) => file,
  );
  return new Map(
    named.map(({ log, names }) => [log, names.find((name) => bearers.get(name)?.size === 1) ?? log.path]),
  );
});

function namesOf(log: BundledLog): string[] {
  const { path, isLog, provenance } = log;
  if (path.length <= MAX_SHORT_PATH) return [path];
  const { node, pod } = provenance;
  const [file = path, parent, ...folders] = path.split('/').reverse();
  const byPath = [file, `${parent}/${file}`, ...folders.map((folder) => `${folder}/…/${file}`)];
  const writer = isLog ? (writerOf(log) ?? pod) : undefined;
  if (!writer) return byPath;
  const names = [writer, node && `${node}/${writer}`, pod, pod && `${pod}/${writer}`].filter(
    (name) => name !== undefined,
  );
  return [...names, ...names.map((name) => `${name}/${file}`), ...byPath];
}
