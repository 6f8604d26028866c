import { MAX_WORDINGS, NO_WORDING } from '../../kernel/contract';
import type { Entry } from './entry';

/**
 * A pure function of a record's level, source and message that remembers its results for records that repeat.
 * A result outlives its record, and callers must not change it.
 */
export function memoizedByWording<Result>(compute: (record: Entry) => Result): (record: Entry) => Result {
  const results = new Array<Result | undefined>(MAX_WORDINGS).fill(undefined);
  const keptIds = new Int32Array(MAX_WORDINGS);
  // A result is kept only when its record comes again after others, so that a log in which none does pays little.
  const askedIds = new Int32Array(MAX_WORDINGS);
  // One record is often asked about twice in a row: for its finding, and for its level.
  let latest: { readonly id: number; readonly result: Result } | undefined;

  return (record) => {
    const id = record.wordingId;
    if (id === NO_WORDING) return compute(record);
    const slot = id % MAX_WORDINGS;
    if (keptIds[slot] === id) return results[slot] as Result;
    if (latest?.id === id) return latest.result;
    latest = { id, result: compute(record) };
    if (askedIds[slot] === id) {
      keptIds[slot] = id;
      results[slot] = latest.result;
    }
    askedIds[slot] = id;
    return latest.result;
  };
}
