// Cited records and those around them, read again from their files.
import { groups, sort } from 'd3-array';
import type { Bundle } from '../../model/bundle';
import { logOf, pathOf } from '../../model/log-model';
import type { Related } from '../../rules/check';
import { joinParts } from '../../text/phrases';
import { shorten } from '../../text/safe-text';
import { plainTextOf } from '../query/plain-text';
import { readSelection, type SelectOptions } from '../query/select-records';
import type { Excerpt } from './page';

const MAX_RECORD_LENGTH = 4000;

/** One for each log, in the order in which they are first cited. */
export async function readExcerpts(
  bundle: Bundle,
  cited: readonly Related[],
  options: SelectOptions,
): Promise<Excerpt[]> {
  const { model } = bundle;
  const ordinals = new Set(cited.map(({ place }) => place.ordinal));
  const isCited = ({ ordinal }: { readonly ordinal: number }): boolean => ordinals.has(ordinal);
  const read: { ordinal: number; line: number; text: string }[] = [];
  await readSelection(
    bundle,
    { includes: isCited, mayInclude: isCited, lastOrdinal: Infinity, hidesCredentials: true },
    (record) => {
      const text = shorten(plainTextOf(record).trimEnd(), MAX_RECORD_LENGTH);
      read.push({ ordinal: record.ordinal, line: record.line + 1, text });
    },
    options,
  );
  return groups(cited, ({ place }) => logOf(model, place)).flatMap(([log, own]) => {
    const records = read
      .filter((record) => logOf(model, record) === log)
      .map(({ ordinal, line, text }, index, all) => ({
        line,
        text,
        isCited: ordinals.has(ordinal),
        isAfterGap: ordinal > (all[index - 1]?.ordinal ?? Infinity) + 1,
      }));
    const notes = sort(own, ({ place }) => place.ordinal).flatMap(({ place, note }) =>
      note ? `${place.line + 1}: ${note}` : [],
    );
    const path = own[0] ? pathOf(model, own[0].place) : '';
    const heading = joinParts([
      path === '-' ? 'Standard input' : path,
      notes.length > 0 && `(${notes.join('; ')})`,
    ]);
    return records.length > 0 ? { path, heading, records } : [];
  });
}
