import type { Span } from './bytes';
import { ESCAPE } from './line';

/** Walks the lines of one chunk. It stands on a whole line, or on the rest of the chunk. */
export class LineCursor implements Span {
  readonly mayHaveEscapes: boolean;
  end = 0;
  private lineFeed = -1;
  private carriageReturn = -1;

  constructor(
    readonly bytes: string,
    /** The same bytes as numbers, which are faster to read. */
    readonly view: DataView,
    public start: number,
    public number: number,
  ) {
    this.mayHaveEscapes = bytes.includes(ESCAPE);
    this.findEnd();
  }

  get isOnLine(): boolean {
    return this.end < this.bytes.length;
  }

  advance(): void {
    const { end, lineFeed } = this;
    this.start = lineFeed === end + 1 && lineFeed < this.bytes.length ? end + 2 : end + 1;
    this.number += 1;
    this.findEnd();
  }

  private findEnd(): void {
    const { bytes, start } = this;
    if (this.lineFeed < start) this.lineFeed = indexOrEnd(bytes, '\n', start);
    if (this.carriageReturn < start) this.carriageReturn = indexOrEnd(bytes, '\r', start);
    this.end = Math.min(this.lineFeed, this.carriageReturn);
  }
}

function indexOrEnd(chunk: string, character: string, from: number): number {
  const index = chunk.indexOf(character, from);
  return index < 0 ? chunk.length : index;
}
