import type { Span } from './bytes';
import type { LineCursor } from './line-cursor';

/** A line of the file, or one record's share of a flattened line. Positions count from zero. */
export interface Line extends Span {
  readonly number: number;
  /** The UTF-16 column of `start`. */
  readonly column: number;
  readonly isFlattened: boolean;
  /** False promises that the line has no ANSI escape, which saves a search. */
  readonly mayHaveEscapes: boolean;
}

export interface LineSink {
  acceptLine(line: Line): void;
  /** May take lines itself, by moving the cursor past them. */
  skim(cursor: LineCursor): void;
}

export const ESCAPE = '\x1b';

export function plainLine(
  bytes: string,
  start: number,
  end: number,
  number: number,
  mayHaveEscapes: boolean,
): Line {
  return { bytes, start, end, number, column: 0, isFlattened: false, mayHaveEscapes };
}
