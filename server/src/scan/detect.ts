import { Utf8Transcoder } from './encoding';
import { scanEntries } from './scanner';

const ENOUGH_RECORDS = 10;
const MIN_SHARE_OF_ENTRIES = 0.2;

/** Whether the start of a file is a klog log, and not prose or another log that quotes a line of one. */
export function looksLikeKlog(start: Buffer): boolean {
  const entries = scanEntries(new Utf8Transcoder().write(start));
  const records = entries.filter(({ kind }) => kind === 'record');
  if (records.length >= ENOUGH_RECORDS) return true;
  const beginsWithRecord = entries[0]?.kind === 'record';
  return (beginsWithRecord || records.length >= 2) && records.length >= entries.length * MIN_SHARE_OF_ENTRIES;
}
