// Whether two scanners that have read different text would read what follows alike.
import { PASTE_LINES } from './lines/line-splitter';
import type { Checkpoint } from './scanner';

const LINE_NUMBERS = new Set(['lineNumber', 'number', 'endNumber', 'line', 'endLine', 'awaitedLine']);
const PLACES_AND_TIMES = new Set(['recordCount', 'clocks', 'day', 'timeOfDayMs']);

/** Scanners with the same seam make the same records of the same text, except for their places and times. */
export function seamOf(checkpoint: Checkpoint): string {
  const { lineNumber } = checkpoint.splitter;
  return JSON.stringify([checkpoint, lineNumber < PASTE_LINES && lineNumber], (key, value: unknown) => {
    if (PLACES_AND_TIMES.has(key)) return undefined;
    if (LINE_NUMBERS.has(key) && typeof value === 'number') return value - lineNumber;
    if (value instanceof RegExp) return value.source;
    return value instanceof Map || value instanceof Set ? [...value] : value;
  });
}

/** It has nothing more to learn, if the log goes on as it began: one stream, no sections, and no hard wraps. */
export function isSettled({ wraps, clocks, assembler }: Checkpoint): boolean {
  return wraps.isRuledOut && clocks.byStream.size === 1 && assembler.section === '';
}
