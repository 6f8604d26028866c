// The records of a phase.
import type { Phase } from '../../analysis/phases/phases';
import { isInRun } from '../../analysis/run';
import type { LogModel } from '../../model/log-model';
import { timedPhasesOf } from '../../model/timed-phases';
import { listOf } from '../../text/phrases';
import { excerpt } from '../../text/safe-text';
import { UserError } from '../../user-error';
import { holdsOrdinal } from '../segments';
import type { Row, RowCondition } from './record-conditions';

export interface PhaseSelection {
  readonly includes: RowCondition;
  readonly lastOrdinal: number;
}

interface Candidate {
  readonly name: string;
  readonly id: number;
  readonly phases: readonly Phase[];
  readonly startMs: number;
  readonly durationMs: number;
}

/** An install that no log shows has all that was logged while it ran. */
export function selectPhase(model: LogModel, wanted: string | number): PhaseSelection {
  const found = findPhases(model, wanted);
  const phases = found.flatMap((one) => one.phases);
  const unlogged = found.filter((one) => one.phases.length === 0);
  const isDuring = ({ ordinal }: Row): boolean =>
    unlogged.some(({ startMs, durationMs }) => {
      const timeMs = model.records.at(ordinal)?.timeMs ?? NaN;
      return timeMs >= startMs && timeMs <= startMs + durationMs;
    });
  const lastOrdinal = phases.reduce(
    (last, { segments }) => Math.max(last, (segments.at(-1)?.endOrdinal ?? 0) - 1),
    0,
  );
  return {
    includes: (row) => phases.some((phase) => isInPhase(row, phase)) || isDuring(row),
    lastOrdinal: unlogged.length > 0 ? Infinity : lastOrdinal,
  };
}

function findPhases(model: LogModel, wanted: string | number): Candidate[] {
  const all: Candidate[] = [
    ...timedPhasesOf(model)
      .filter(({ basis }) => basis !== 'log')
      .map((timed) => ({ ...timed, id: timed.place.ordinal })),
    ...model.phases.map((phase) => {
      const { name, start, durationMs } = phase;
      return { name, id: start.ordinal, phases: [phase], startMs: start.timeMs, durationMs };
    }),
  ];
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const found = all.filter(({ name, id }) =>
    typeof wanted === 'number' ? id === wanted : plain(name) === plain(wanted),
  );
  if (found.length > 0) return found;
  if (typeof wanted === 'number') throw new UserError('That phase is no longer in the log.');
  const names = [...new Set(all.map(({ name }) => name))];
  const similar = names.filter((name) => plain(name).includes(plain(wanted)));
  const alike = all.filter(({ name }) => similar.includes(name));
  // One install may go by its task's name and by the log's.
  if (similar.length === 1 || new Set(alike.map(({ id }) => id)).size === 1) return alike;
  const choices = listOf(similar.length > 0 ? similar : names, 50);
  throw new UserError(`No phase is named "${excerpt(wanted, 60)}": choose from ${choices}.`);
}

function isInPhase(record: Row, phase: Phase): boolean {
  return holdsOrdinal(phase, record.ordinal) && (isOutsideRuns(record) || isInRun(phase.run, record.ordinal));
}

function isOutsideRuns({ kind }: Row): boolean {
  return kind === 'text' || kind === 'formatted';
}
