// Container runtimes cut a long line into pieces, and another stream's lines can stand between them.
import { MAX_RECORD_BYTES } from './bytes';
import type { Line } from './line';

/** Where a line that is being unwrapped came from. */
export interface Origin {
  readonly line: Line;
  readonly endLine: number;
  readonly stream: string;
  /** How many wrappers have come off. */
  readonly depth: number;
}

export interface JoinedLine {
  readonly origin: Origin;
  readonly bytes: string;
  readonly pieces: number;
}

/** Fewer than the entries that can wait their turn, so that entries stay in order. */
const MAX_LINES_BETWEEN = 16;

export class UnfinishedLines {
  private readonly byStream = new Map<string, JoinedLine>();

  get isEmpty(): boolean {
    return this.byStream.size === 0;
  }

  has(stream: string): boolean {
    return this.byStream.has(stream);
  }

  add(bytes: string, origin: Origin): void {
    const start = this.byStream.get(origin.stream) ?? { origin, bytes: '', pieces: 0 };
    this.byStream.set(origin.stream, {
      origin: { ...start.origin, endLine: origin.endLine },
      bytes: start.bytes.length < MAX_RECORD_BYTES ? start.bytes + bytes : start.bytes,
      pieces: start.pieces + 1,
    });
  }

  take(stream: string): JoinedLine | undefined {
    const joined = this.byStream.get(stream);
    this.byStream.delete(stream);
    return joined;
  }

  /** The streams whose last piece is not going to come, now that this line has been reached. */
  overdueAt(lineNumber: number): string[] {
    const isOverdue = ({ origin, pieces }: JoinedLine): boolean =>
      lineNumber - origin.line.number - pieces > MAX_LINES_BETWEEN;
    return [...this.byStream.values()].filter(isOverdue).map(({ origin }) => origin.stream);
  }
}
