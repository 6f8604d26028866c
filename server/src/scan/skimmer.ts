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
  /** The latest record. A quiet one is held back, in case a later one stands in for it. */
  private readonly held = { number: 0, lineStart: 0, start: 0, messageStart: 0, end: 0, micros: 0 };
  private heldRecords = 0;
  /** The end of the latest record's second. Zero unless that record is the line before. */
  private secondEndMicros = 0;

  constructor(private readonly sink: SkimmedSink) {}

  /** Moves the cursor to the first line that needs a closer look. */
  skim(cursor: LineCursor, prefix: Prefix): void {
    while (cursor.isOnLine && this.takeLine(cursor, prefix)) cursor.advance();
    this.stopSkipping(cursor, prefix);
  }

  private takeLine(cursor: LineCursor, prefix: Prefix): boolean {
    const { bytes, view, end } = cursor;
    const start = startBehind(prefix, cursor);
    if (start < 0 || end - cursor.start >= MIN_FLATTENED_BYTES) return false;

    const level = levelOf(view.getUint8(start));
    let micros = level ? this.repeated.microsAt(view, start, end) : -1;
    if (!level || micros < 0) {
      this.stopSkipping(cursor, prefix);
      const span = { bytes, start, end };
      if (!level) return this.sink.continueLatest(span, cursor.number, prefix.stream);
      micros = this.repeated.remember(span, view) ? this.repeated.microsAt(view, start, end) : -1;
    }
    const messageStart = micros < 0 ? -1 : messageStartAfter(bytes, view, start, end);
    if (messageStart < 0) return false;

    const isQuiet =
      level === 'info' &&
      micros >= this.held.micros &&
      micros < this.secondEndMicros &&
      this.sink.isQuiet(openingKeyAt(view, messageStart, end), bytes, messageStart, end);
    if (!isQuiet) this.stopSkipping(cursor, prefix);
    this.hold(cursor, start, messageStart, micros);
    if (!isQuiet) {
      this.handOn(cursor, prefix, level);
      this.secondEndMicros = micros - (micros % SECOND_MICROS) + SECOND_MICROS;
    }
    return true;
  }

  private hold(cursor: LineCursor, start: number, messageStart: number, micros: number): void {
    const { held } = this;
    held.number = cursor.number;
    held.lineStart = cursor.start;
    held.start = start;
    held.messageStart = messageStart;
    held.end = cursor.end;
    held.micros = micros;
    this.heldRecords += 1;
  }

  /** The last quiet record is never skipped: it may be continued, and it tells how far time has come. */
  private stopSkipping(cursor: LineCursor, prefix: Prefix): void {
    this.secondEndMicros = 0;
    if (this.heldRecords > 0) this.handOn(cursor, prefix, 'info');
  }

  private handOn({ bytes }: LineCursor, { stream }: Prefix, level: Level): void {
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
