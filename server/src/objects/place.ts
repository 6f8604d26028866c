import type { LogRecord } from '../scan/record';
import { indentOf, type Piece } from './lines';

export type Place = Pick<LogRecord, 'line' | 'column' | 'endColumn' | 'endLine'>;

export function placeOf({ text, line }: Piece): Place {
  return { line, column: Math.max(0, indentOf(text)), endColumn: text.length, endLine: line };
}

export function byPlace({ place: a }: { place: Place }, { place: b }: { place: Place }): number {
  return a.line - b.line || a.column - b.column;
}
