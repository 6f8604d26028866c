import type { Span } from './bytes';

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
/** Most of a chunk is never needed as a string, but copying line by line is slow where it is. */
const WINDOW_BYTES = 2048;

let chunkCount = 0;

/** Walks the lines of one chunk. It stands on a whole line, or on the rest of the chunk. */
export class LineCursor {
  readonly chunkId = chunkCount++;
  private window = '';
  private windowOffset = 0;
  // The next ones in the window, or its end.
  private lineFeed = -1;
  private carriageReturn = -1;

  constructor(
    readonly utf8: Buffer,
    /** In the chunk. It only ever grows. */
    public offset: number,
    public number: number,
  ) {}

  get isOnLine(): boolean {
    return this.findEnd() + this.windowOffset < this.utf8.length;
  }

  /** What it stands on. */
  get span(): Span {
    const end = this.findEnd();
    return { bytes: this.window, start: this.offset - this.windowOffset, end };
  }

  advance(): void {
    const end = this.findEnd() + this.windowOffset;
    const isTwoBytes = this.utf8[end] === CARRIAGE_RETURN && this.utf8[end + 1] === LINE_FEED;
    this.offset = end + (isTwoBytes ? 2 : 1);
    this.number += 1;
  }

  /** Where the line ends in the window, which is moved and widened until it holds the line. */
  private findEnd(): number {
    for (let size = WINDOW_BYTES; ; size *= 8) {
      const { window, windowOffset } = this;
      const start = this.offset - windowOffset;
      if (this.lineFeed < start) this.lineFeed = indexOrEnd(window, '\n', start);
      if (this.carriageReturn < start) this.carriageReturn = indexOrEnd(window, '\r', start);
      const end = Math.min(this.lineFeed, this.carriageReturn);
      if (end < window.length || windowOffset + end === this.utf8.length) return end;
      this.window = this.utf8.toString('latin1', this.offset, this.offset + size);
      this.windowOffset = this.offset;
      this.lineFeed = this.carriageReturn = -1;
    }
  }
}

function indexOrEnd(window: string, character: string, from: number): number {
  const index = window.indexOf(character, from);
  return index < 0 ? window.length : index;
}
