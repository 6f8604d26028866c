import { characterStart, MAX_RECORD_BYTES, spanOf } from './bytes';
import { plainLine, type LineSink } from './line';

const TAIL_BYTES = 1024;

/** A line too long to hold, without its middle. With both ends kept, JSON around a huge string still parses. */
export class OverlongLine {
  private head = '';
  private tail = '';

  constructor(
    private readonly sink: LineSink,
    private readonly number: number,
  ) {}

  write(bytes: string): void {
    const room = MAX_RECORD_BYTES - this.head.length;
    this.head += bytes.slice(0, room);
    this.tail = (this.tail + bytes.slice(room)).slice(-TAIL_BYTES);
  }

  end(): void {
    const bytes = this.tail.length < TAIL_BYTES ? this.head + this.tail : this.joinEnds();
    this.sink.acceptLine(plainLine(spanOf(bytes), this.number));
  }

  /** Neither end may stop inside a character or an escape. */
  private joinEnds(): string {
    const cut = characterStart(this.head, this.head.length - 1);
    const headEnd = this.head.slice(cut - 16, cut).replace(/\\+(?:u\w{0,3})?$/, '');
    return `${this.head.slice(0, cut - 16)}${headEnd} ${this.tail.replace(/^[\\"\x80-\xbf]+/, '')}`;
  }
}
