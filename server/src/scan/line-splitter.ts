import { bytesOf, MAX_RECORD_BYTES } from './bytes';
import { FlattenedLine, isFlattened, MIN_FLATTENED_BYTES } from './flattened-line';
import { ESCAPE, plainLine, type LineSink } from './line';
import { LineCursor } from './line-cursor';
import { OverlongLine } from './overlong-line';

// Strings of this size stay in V8's young generation, where they are cheap to drop.
const CHUNK_BYTES = 64 * 1024;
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
      const chunk = utf8.toString('latin1', offset, offset + CHUNK_BYTES);
      this.split(chunk, new DataView(utf8.buffer, utf8.byteOffset + offset, chunk.length));
    }
  }

  end(): void {
    if (this.unfinished || this.overflow) this.finishLine();
  }

  private split(chunk: string, view: DataView): void {
    const start = this.endedOnCarriageReturn && chunk.startsWith('\n') ? 1 : 0;
    const cursor = new LineCursor(chunk, view, start, this.lineNumber);
    while (cursor.isOnLine) {
      if (this.unfinished !== '' || this.overflow) {
        this.extendLine(bytesOf(cursor));
        this.finishLine();
      } else {
        this.emit(chunk, cursor.start, cursor.end, cursor.mayHaveEscapes);
      }
      cursor.advance();
      if (!cursor.mayHaveEscapes && cursor.number >= PASTE_LINES) this.sink.skim(cursor);
      this.lineNumber = cursor.number;
    }
    this.endedOnCarriageReturn = chunk.endsWith('\r');
    this.extendLine(bytesOf(cursor));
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
    else this.emit(this.unfinished, 0, this.unfinished.length, this.unfinished.includes(ESCAPE));
    this.overflow = undefined;
    this.unfinished = '';
  }

  private emit(bytes: string, start: number, end: number, mayHaveEscapes: boolean): void {
    const number = this.lineNumber;
    if (
      (end - start >= MIN_FLATTENED_BYTES || number < PASTE_LINES) &&
      isFlattened(bytes.slice(start, end))
    ) {
      const flattened = new FlattenedLine(this.sink, number);
      flattened.write(bytes.slice(start, end));
      flattened.end();
    } else {
      this.sink.acceptLine(plainLine(bytes, start, end, number, mayHaveEscapes));
    }
  }
}
