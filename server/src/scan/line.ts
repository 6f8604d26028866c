import type { Span } from './bytes';
import type { LineCursor } from './line-cursor';

/** A line of the file, or one record's share of a flattened line. Positions count from zero. */
export interface Line extends Span {
  readonly number: number;
  /** The UTF-16 column of `start`. */
  readonly column: number;
  readonly isFlattened: boolean;
}

export interface LineSink {
  acceptLine(line: Line): void;
  /** May take lines itself, by moving the cursor past them. */
  skim(cursor: LineCursor): void;
}

export function plainLine({ bytes, start, end }: Span, number: number): Line {
  return { bytes, start, end, number, column: 0, isFlattened: false };
}
