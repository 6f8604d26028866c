export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

let chunkCount = 0;

/** Walks the lines of one chunk. It stands on a whole line, or on the rest of the chunk. */
export class LineCursor {
  readonly chunkId = chunkCount++;
  private lineFeed = -1;
  private carriageReturn = -1;
  private lineBytes: string | undefined = undefined;

  constructor(
    readonly utf8: Buffer,
    public start: number,
    public number: number,
  ) {}

  get isOnLine(): boolean {
    return this.end < this.utf8.length;
  }

  /** What it stands on, as a byte string. */
  get bytes(): string {
    return (this.lineBytes ??= this.utf8.toString('latin1', this.start, this.end));
  }

  advance(): void {
    const { end, lineFeed } = this;
    this.moveTo(lineFeed === end + 1 && lineFeed < this.utf8.length ? end + 2 : end + 1, this.number + 1);
  }

  /** Only forwards. */
  moveTo(start: number, number: number): void {
    this.start = start;
    this.number = number;
    this.lineBytes = undefined;
  }

  private get end(): number {
    if (this.lineFeed < this.start) this.lineFeed = this.find(LINE_FEED);
    if (this.carriageReturn < this.start) this.carriageReturn = this.find(CARRIAGE_RETURN);
    return Math.min(this.lineFeed, this.carriageReturn);
  }

  private find(byte: number): number {
    const index = this.utf8.indexOf(byte, this.start);
    return index < 0 ? this.utf8.length : index;
  }
}
