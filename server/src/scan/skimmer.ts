// The fast way through a chunk. Nearly every line stands behind the same prefix as the last one, and
// either repeats the last header or plainly continues its record.
//
// Most of a verbose log is also "quiet": info records that no analysis reads. One that stands between two
// records of the same writer and the same second changes nothing but a count, so it need not become an entry.
import type { Span } from './bytes';
import type { Content } from './entry';
import { MIN_FLATTENED_BYTES } from './flattened-line';
import { levelOf, type Header, type Level } from './header';
import { plainLine } from './line';
import type { LineCursor } from './line-cursor';
import { openingKeyAt } from './openings';
import { startBehind, type Prefix } from './prefix';
import { messageStartAfter, RepeatedHeader, SECOND_MICROS } from './repeated-header';

/** What a sink offers if it can do without some records. */
export interface QuietRecords {
  /** Whether an info record with this message would only be counted. */
  isQuiet(openingKey: number, bytes: string, messageStart: number, end: number): boolean;
  countSkipped(records: number): void;
}

export interface SkimmedSink extends QuietRecords {
  beginRecord(content: Content, header: Header): void;
  /** Takes a line if it plainly continues the latest entry. */
  continueLatest(span: Span, lineNumber: number, stream: string): boolean;
}

export class Skimmer {
  private readonly repeated = new RepeatedHeader();
  /** The latest record, until it is handed on or a later quiet one stands in for it. */
  private readonly held = { number: 0, lineStart: 0, start: 0, messageStart: 0, end: 0, micros: 0 };
  private heldRecords = 0;

  constructor(private readonly sink: SkimmedSink) {}

  /** Moves the cursor to the first line that needs a closer look. */
  skim(cursor: LineCursor, prefix: Prefix): void {
    const { bytes, view } = cursor;
    const { sink, repeated, held } = this;
    /** A record is in the same second as the line before it, and no earlier, from `held.micros` up to this. */
    let secondEndMicros = 0;

    for (; cursor.isOnLine; cursor.advance()) {
      const { end } = cursor;
      const start = startBehind(prefix, cursor);
      if (start < 0 || end - cursor.start >= MIN_FLATTENED_BYTES) break;

      const level = levelOf(view.getUint8(start));
      let micros = level ? repeated.microsAt(view, start, end) : -1;
      if (micros < 0) {
        this.handOn(bytes, prefix, 'info');
        secondEndMicros = 0;
        const span = { bytes, start, end };
        if (!level && sink.continueLatest(span, cursor.number, prefix.stream)) continue;
        if (level && repeated.remember(span, view)) micros = repeated.microsAt(view, start, end);
      }
      const messageStart = micros < 0 ? -1 : messageStartAfter(bytes, view, start, end);
      if (!level || messageStart < 0) break;

      const isQuiet =
        level === 'info' &&
        micros >= held.micros &&
        micros < secondEndMicros &&
        sink.isQuiet(openingKeyAt(view, messageStart, end), bytes, messageStart, end);
      if (!isQuiet) this.handOn(bytes, prefix, 'info');
      held.number = cursor.number;
      held.lineStart = cursor.start;
      held.start = start;
      held.messageStart = messageStart;
      held.end = end;
      held.micros = micros;
      this.heldRecords += 1;
      if (isQuiet) continue;
      this.handOn(bytes, prefix, level);
      secondEndMicros = micros - (micros % SECOND_MICROS) + SECOND_MICROS;
    }
    this.handOn(bytes, prefix, 'info');
  }

  /** The last quiet record is never skipped: it may be continued, and it tells how far time has come. */
  private handOn(bytes: string, { stream }: Prefix, level: Level): void {
    if (this.heldRecords === 0) return;
    if (this.heldRecords > 1) this.sink.countSkipped(this.heldRecords - 1);
    this.heldRecords = 0;
    const { number, lineStart, start, messageStart, end, micros } = this.held;
    const line = plainLine(bytes, lineStart, end, number, false);
    const span = start === lineStart ? line : { bytes, start, end };
    this.sink.beginRecord(
      { line, endLine: number, span, messageStart, stream, form: 'text' },
      this.repeated.headerAt(level, micros),
    );
  }
}
