// What a model says of one record. A bundle knows more than any of its files, so its notes stand for theirs.
import type { LogModel } from '../../model/log-model';
import type { RecordRow } from '../../store/table';
import { described } from '../budgets';
import { explainRecord } from './hover';

/** Plain data, since a bundle is on another thread. */
export interface RecordNotes {
  /** As Markdown. */
  readonly explanation: string | undefined;
  /** What to run next, if a finding stands at the record. */
  readonly command: string | undefined;
  /** As an overview gives times. */
  readonly timeMs: number | null;
}

export function notesOn(model: LogModel, row: RecordRow, message: string): RecordNotes {
  return {
    explanation: explainRecord(model, row, message),
    command: commandAt(model, row),
    timeMs: epochOf(model, row),
  };
}

export function commandAt(model: LogModel, { ordinal }: RecordRow): string | undefined {
  const finding = model.findings.find(({ place }) => place.ordinal === ordinal);
  return finding && described(model, finding).advice?.command;
}

export function epochOf({ calendar }: LogModel, { timeMs }: RecordRow): number | null {
  return Number.isNaN(timeMs) ? null : timeMs + calendar.originMs;
}
