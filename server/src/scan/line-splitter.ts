import { MAX_RECORD_BYTES } from './bytes';
import { FlattenedLine, isFlattened, MIN_FLATTENED_BYTES } from './flattened-line';
import { ESCAPE, type LineSink } from './line';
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
    const mayHaveEscapes = chunk.includes(ESCAPE);
    let start = this.endedOnCarriageReturn && chunk.startsWith('\n') ? 1 : 0;
    let lineFeed = indexOrEnd(chunk, '\n', start);
    let carriageReturn = indexOrEnd(chunk, '\r', start);
    const cursor =
      mayHaveEscapes || carriageReturn < chunk.length ? undefined : { bytes: chunk, view, offset: 0 };
    let continuesLine = this.unfinished !== '' || this.overflow !== undefined;

    for (let end; (end = Math.min(lineFeed, carriageReturn)) < chunk.length;) {
      if (continuesLine) {
        this.extendLine(chunk.slice(start, end));
        this.finishLine();
        continuesLine = false;
      } else {
        this.emit(chunk, start, end, mayHaveEscapes, view);
      }
      this.lineNumber += 1;
      start = lineFeed === end + 1 && lineFeed < chunk.length ? end + 2 : end + 1;
      if (cursor && this.lineNumber >= PASTE_LINES) {
        cursor.offset = start;
        this.lineNumber += this.sink.skim(cursor);
        start = cursor.offset;
      }
      if (lineFeed < start) lineFeed = indexOrEnd(chunk, '\n', start);
      if (carriageReturn < start) carriageReturn = indexOrEnd(chunk, '\r', start);
    }
    this.endedOnCarriageReturn = chunk.endsWith('\r');
    this.extendLine(chunk.slice(start));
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

  private emit(bytes: string, start: number, end: number, mayHaveEscapes: boolean, view?: DataView): void {
    const number = this.lineNumber;
    if (
      (end - start >= MIN_FLATTENED_BYTES || number < PASTE_LINES) &&
      isFlattened(bytes.slice(start, end))
    ) {
      const flattened = new FlattenedLine(this.sink, number);
      flattened.write(bytes.slice(start, end));
      flattened.end();
    } else {
      this.sink.acceptLine({
        bytes,
        start,
        end,
        number,
        column: 0,
        isFlattened: false,
        mayHaveEscapes,
        view,
      });
    }
  }
}

function indexOrEnd(chunk: string, character: string, from: number): number {
  const index = chunk.indexOf(character, from);
  return index < 0 ? chunk.length : index;
}
