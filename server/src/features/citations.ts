// How a record's place is written for a reader.
import { basename } from 'node:path/posix';
import { group } from 'd3-array';
import { writerOf, type BundledLog } from '../analysis/logs';
import { logOf, pathOf, type LogModel } from '../model/log-model';
import type { Citation } from '../protocol';
import { memoise } from '../store/memoise';
import type { Place } from '../store/table';
import { joinParts } from '../text/phrases';
import { phrasingOf } from './phrasing';

/** A path of this length still fits beside a reason, and a terminal can open it. */
const MAX_SHORT_PATH = 32;

export function citationOf(model: LogModel, place: Place): Citation {
  const spot = { line: place.line, character: place.column };
  const log = model.isBundle ? logOf(model, place) : undefined;
  if (!log) return { ...spot, text: phrasingOf(model).place(place) };
  return { ...spot, path: log.path, text: `${shortNamesOf(model).get(log)}:${place.line + 1}` };
}

/** `12`, or `12:340` where records share a line. */
export function lineOf({ totals }: LogModel, { line, column }: Place): string {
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
  const writer = isLog ? (writerOf(log) ?? pod) : undefined;
  if (!writer) return [basename(path), path.split('/').slice(-2).join('/')];
  const host = log.component ? node : (pod ?? node);
  const names = host && host !== writer ? [writer, `${host}/${writer}`] : [writer];
  return [...names, ...names.map((name) => `${name}/${basename(path)}`)];
}
