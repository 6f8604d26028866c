import type { Span } from './bytes';
import type { Cursor } from './skimmer';

/** A line of the file, or one record's share of a flattened line. Positions count from zero. */
export interface Line extends Span {
  readonly number: number;
  /** The UTF-16 column of `start`. */
  readonly column: number;
  readonly isFlattened: boolean;
  /** False promises that the line has no ANSI escape, which saves a search. */
  readonly mayHaveEscapes: boolean;
  /** `bytes` as numbers, which are faster to read. It is valid only while the line is being accepted. */
  readonly view?: DataView;
}

export interface LineSink {
  acceptLine(line: Line): void;
  /** Moves the cursor past lines that need not be accepted, and returns how many. */
  skim(cursor: Cursor): number;
}

export const ESCAPE = '\x1b';
