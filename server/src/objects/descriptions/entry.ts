import type { Place } from '../place';
import { textOf } from '../values';

/** A line of a description, and what is indented under it. */
export interface Entry {
  /** '' unless the line reads `Key:  value`. */
  readonly key: string;
  value: string;
  readonly text: string;
  place: Place;
  readonly entries: Entry[];
}

/** The first of the keys that is there. */
export function entryOf(parent: Entry | undefined, ...keys: string[]): Entry | undefined {
  return parent?.entries.find(({ key }) => keys.includes(key));
}

/** '' if the field is shown without a value. */
export function valueIn(parent: Entry | undefined, ...keys: string[]): string | undefined {
  const entry = entryOf(parent, ...keys);
  return entry && (textOf(entry.value) ?? '');
}

/** A value that runs over several lines. */
export function linesOf({ value, entries }: Entry): string[] {
  const under = ({ text, entries }: Entry): string[] => [text, ...entries.flatMap(under)];
  return [...(textOf(value) ? [value] : []), ...entries.flatMap(under)];
}

export function linesIn(parent: Entry | undefined, ...keys: string[]): string[] | undefined {
  const entry = entryOf(parent, ...keys);
  return entry && linesOf(entry);
}

/** The fields under a key, as a document would have them. */
export function pairsIn(parent: Entry | undefined, key: string): Record<string, string> | undefined {
  const entry = entryOf(parent, key);
  return entry && Object.fromEntries(entry.entries.map(({ key, value }) => [key, value]));
}

/** The cells of a small table, from under the dashes that follow its header. */
export function rowsIn(lines: readonly string[] | undefined): string[][] | undefined {
  const dashes = lines?.findIndex((line) => line.startsWith('--')) ?? -1;
  return lines?.slice(dashes < 0 ? lines.length : dashes + 1).map((line) => line.split(/ {2,}|\t+/));
}
