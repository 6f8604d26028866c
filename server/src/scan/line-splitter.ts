import { CHUNK_BYTES, MIN_FLATTENED_BYTES } from '../../kernel/contract';
import { bytesOf, MAX_RECORD_BYTES, spanOf, type Span } from './bytes';
import { FlattenedLine, isFlattened } from './flattened-line';
import { plainLine, type LineSink } from './line';
import { CARRIAGE_RETURN, LINE_FEED, LineCursor } from './line-cursor';
import { OverlongLine } from './overlong-line';

/** A short paste stands at the top, where even a short line is checked for having been flattened. */
const PASTE_LINES = 4;

/** Cuts UTF-8 into lines at LF, CR and CRLF, as an editor does, in bounded memory. */
export class LineSplitter {
  lineNumber = 0;
  private unfinished = '';
  private endedOnCarriageReturn = false;
  /** How the rest of a line that is too long to hold is read. */
  private overflow: FlattenedLine | OverlongLine | undefined;

  constructor(private readonly sink: LineSink) {}

  write(utf8: Buffer): void {
    for (let offset = 0; offset < utf8.length; offset += CHUNK_BYTES) {
      this.split(utf8.subarray(offset, offset + CHUNK_BYTES));
    }
  }

  end(): void {
    if (this.unfinished || this.overflow) this.finishLine();
  }

  private split(chunk: Buffer): void {
    const start = this.endedOnCarriageReturn && chunk[0] === LINE_FEED ? 1 : 0;
    const cursor = new LineCursor(chunk, start, this.lineNumber);
    while (cursor.isOnLine) {
      if (this.unfinished !== '' || this.overflow) {
        this.extendLine(bytesOf(cursor.span));
        this.finishLine();
      } else {
        this.emit(cursor.span);
      }
      cursor.advance();
      if (cursor.number >= PASTE_LINES) this.sink.skim(cursor);
      this.lineNumber = cursor.number;
    }
    this.endedOnCarriageReturn = chunk.at(-1) === CARRIAGE_RETURN;
    this.extendLine(bytesOf(cursor.span));
  }

  private extendLine(bytes: string): void {
    if (this.overflow) return this.overflow.write(bytes);
    this.unfinished += bytes;
    if (this.unfinished.length <= MAX_RECORD_BYTES) return;
    this.overflow = isFlattened(this.unfinished)
      ? new FlattenedLine(this.sink, this.lineNumber)
      : new OverlongLine(this.sink, this.lineNumber);
    this.overflow.write(this.unfinished);
    this.unfinished = '';
  }

  private finishLine(): void {
    if (this.overflow) this.overflow.end();
    else this.emit(spanOf(this.unfinished));
    this.overflow = undefined;
    this.unfinished = '';
  }

  private emit(span: Span): void {
    const number = this.lineNumber;
    if (
      (span.end - span.start >= MIN_FLATTENED_BYTES || number < PASTE_LINES) &&
      isFlattened(bytesOf(span))
    ) {
      const flattened = new FlattenedLine(this.sink, number);
      flattened.write(bytesOf(span));
      flattened.end();
    } else {
      this.sink.acceptLine(plainLine(span, number));
    }
  }
}
