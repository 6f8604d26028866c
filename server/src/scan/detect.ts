import { sum } from 'd3-array';
import { isForeign } from './continuation';
import type { LogRecord } from './record';
import { scanRecords } from './scanner';

const ENOUGH_RECORDS = 10;
const MIN_SHARE = 0.2;
/** More words of prose than this, in all and for each record, make a text that quotes a log. */
const MAX_PROSE_WORDS = 20;
const MAX_PROSE_WORDS_PER_RECORD = 2;

const PROMPT = /^(?:PS |\S{0,80} )?\S{0,200}[$#%>❯] (?:sudo )?[\w./-]+(?: |$)/;
const WORD = /(?<=^| )\p{L}[\p{Ll}'’]*[,.:;?!]?(?= |$)/gu;
const MIN_SENTENCE_WORDS = 4;

/** Whether the start of a file is a klog log, and not prose or another log that quotes some of one. */
export function looksLikeKlog(start: string): boolean {
  const records = scanRecords(start)
    .flatMap(withFormattedAsText)
    .filter(({ kind, message }) => kind !== 'text' || !PROMPT.test(message));
  const klogCount = records.filter(({ kind }) => kind === 'klog').length;
  if (sum(records, proseWordsIn) > Math.max(MAX_PROSE_WORDS, klogCount * MAX_PROSE_WORDS_PER_RECORD))
    return false;
  if (klogCount >= ENOUGH_RECORDS) return true;
  return (records[0]?.kind === 'klog' || klogCount >= 2) && klogCount >= records.length * MIN_SHARE;
}

/** Another logger's lines count against a file, as any other text does. */
function withFormattedAsText(record: LogRecord): LogRecord[] {
  return record.written?.split('\n').map((message) => ({ ...record, kind: 'text', message })) ?? [record];
}

/** Prose after a record passes for the rest of its message. What a wrapper holds is a program's output. */
function proseWordsIn({ kind, message, column }: LogRecord): number {
  const lines = column > 0 ? [] : message.split('\n').slice(kind === 'text' ? 0 : 1);
  return sum(lines, (line) => {
    const words = /^[\t[]/.test(line) || isForeign(line) ? 0 : (line.match(WORD)?.length ?? 0);
    return words >= Math.max(MIN_SENTENCE_WORDS, 0.7 * line.split(' ').length) ? words : 0;
  });
}
