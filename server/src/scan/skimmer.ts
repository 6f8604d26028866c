// Most of a verbose log is info records that no analysis reads. One that stands between two records
// of the same writer and the same second changes nothing but a count, so it need not become an entry.
import { matchEnd } from './bytes';
import { MIN_FLATTENED_BYTES } from './flattened-line';
import { isTaggedPartial, NO_PREFIX, type Prefix } from './prefix';
import type { RepeatedHeader } from './repeated-header';

/** What a sink offers if it can do without some records. */
export interface SkimmingSink {
  /** Whether an info record with this message would only be counted. */
  isQuiet(bytes: string, messageStart: number, end: number): boolean;
  countSkipped(records: number): void;
}

/** A chunk with only line feeds as line ends, and how far it has been read. */
export interface Cursor {
  readonly bytes: string;
  readonly view: DataView;
  offset: number;
}

/**
 * Moves past the lines that can be skipped after the record that `header` last read, and returns how many.
 * The last quiet record is never skipped: it may be continued, and it tells how far time has come.
 */
export function skipQuietRecords(
  cursor: Cursor,
  prefix: Prefix,
  header: RepeatedHeader,
  sink: SkimmingSink,
): number {
  const { bytes, view } = cursor;
  let { moment } = header;
  let quietLines = 0;
  for (let start = cursor.offset, end; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1) {
    const headerStart = prefix === NO_PREFIX ? start : matchEnd(prefix.pattern, bytes, start);
    if (headerStart < 0 || end - start >= MIN_FLATTENED_BYTES) break;
    if (prefix.hasPartialTag && isTaggedPartial(bytes, headerStart)) break;
    const messageStart = header.read(bytes, view, headerStart, end);
    if (messageStart < 0 || header.level !== 'info' || header.moment < moment || !header.isInSecondOf(moment))
      break;
    if (!sink.isQuiet(bytes, messageStart, end)) break;
    ({ moment } = header);
    cursor.offset = start;
    quietLines += 1;
  }
  return Math.max(0, quietLines - 1);
}
