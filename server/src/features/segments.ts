import type { Phase, Segment } from '../analysis/phases/phases';
import type { Run } from '../analysis/run';
import type { TimedPhase } from '../cluster/installs/timed-phase';
import type { LogModel } from '../model/log-model';
import { timedPhasesByStart } from '../model/timed-phases';
import { listedPhases } from './budgets';

export interface PhaseSegment extends Segment {
  readonly phase: Phase;
  readonly isContinued: boolean;
}

/** The stretches of logs that the listed phases have. */
export function loggedPhases(model: LogModel): Phase[] {
  return listedPhases(model).flatMap(({ phases }) => phases);
}

/** The listed phases' segments in file order, cut short where interleaved runs would make them overlap. */
export function segmentsInOrder(model: LogModel): PhaseSegment[] {
  const segments = loggedPhases(model)
    .flatMap((phase) =>
      phase.segments.map(({ start, endOrdinal }, index) => ({
        start,
        endOrdinal,
        phase,
        isContinued: index > 0,
      })),
    )
    .sort((a, b) => a.start.ordinal - b.start.ordinal);
  segments.forEach((segment, index) => {
    segment.endOrdinal = Math.min(segment.endOrdinal, segments[index + 1]?.start.ordinal ?? Infinity);
  });
  return segments;
}

export function runIdOf(run: Run): number {
  return run.first.ordinal;
}

/** Makes a function that gives the phase in which a record of a run stands. */
export function phaseFinder(
  model: LogModel,
): (run: Run | undefined, ordinal: number) => TimedPhase | undefined {
  const byRun = new Map<number, Phase[]>();
  for (const phase of loggedPhases(model)) {
    const ofRun = byRun.get(runIdOf(phase.run)) ?? [];
    ofRun.push(phase);
    byRun.set(runIdOf(phase.run), ofRun);
  }
  return (run, ordinal) => {
    const phase = run && byRun.get(runIdOf(run))?.find((one) => holdsOrdinal(one, ordinal));
    return phase && timedPhasesByStart(model).get(phase.start.ordinal);
  };
}

export function holdsOrdinal({ segments }: Phase, ordinal: number): boolean {
  return segments.some(({ start, endOrdinal }) => ordinal >= start.ordinal && ordinal < endOrdinal);
}
