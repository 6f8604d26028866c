// The phases that a reader is shown, each with one length.
import { sum } from 'd3-array';
import { isWorthShowing, type Phase } from '../analysis/phases/phases';
import type { Interval, TimedPhase } from '../cluster/installs/timed-phase';
import { findLaunches } from '../cluster/installs/launches';
import { timePhases } from '../cluster/installs/measure';
import { findInstallTasks } from '../cluster/installs/tasks';
import { countWhile } from '../store/table';
import { stallsOf, type LogModel } from './log-model';
import { memoise } from '../store/memoise';

export const timedPhasesOf = memoise((model: LogModel): readonly TimedPhase[] => {
  const { cluster } = model;
  const { inventory } = cluster;
  const all = timePhases({
    tasks: findInstallTasks(inventory.all('Task')),
    phases: model.phases.filter(isWorthShowing),
    launches: findLaunches(inventory, -cluster.timeOf(0)),
    collectedMs: cluster.collectedMs,
  });
  // In a bundle every container starts up, but only the API servers see the whole deployment.
  const ofCluster = all.filter(
    ({ kind, phases }) => kind === 'install' || phases[0]?.run.component === 'kube-apiserver',
  );
  return model.isBundle && ofCluster.length > 0 ? ofCluster : all;
});

/** By the ordinal at which each stretch of a log begins. */
export const timedPhasesByStart = memoise(
  (model: LogModel): ReadonlyMap<number, TimedPhase> =>
    new Map(
      timedPhasesOf(model).flatMap((timed) => timed.phases.map(({ start }: Phase) => [start.ordinal, timed])),
    ),
);

export interface Stalled {
  readonly count: number;
  readonly durationMs: number;
}

/** The storage stalls that fell inside it, and how much of it they took. */
export function stallsIn(model: LogModel, { startMs, durationMs }: TimedPhase): Stalled {
  const stalls = stallsByTime(model);
  const endMs = startMs + durationMs;
  const endedBy = (timeMs: number): number =>
    countWhile(stalls.length, (at) => (stalls[at]?.endMs ?? 0) <= timeMs);
  const inside = stalls.slice(endedBy(startMs), endedBy(endMs) + 1).filter((stall) => stall.startMs < endMs);
  return {
    count: inside.length,
    durationMs: sum(inside, (stall) => Math.min(stall.endMs, endMs) - Math.max(stall.startMs, startMs)),
  };
}

const stallsByTime = memoise((model: LogModel): Interval[] =>
  stallsOf(model).toSorted((a, b) => a.endMs - b.endMs),
);
