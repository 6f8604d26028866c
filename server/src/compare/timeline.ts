// The phases that two runs of a job can be compared by.
import { greatest, groups } from 'd3-array';
import { isInferred } from '../analysis/phases/phase-lengths';
import type { Phase } from '../analysis/phases/phases';
import { maskCredentials } from '../text/credentials';
import type { ComparableRun } from './comparable-run';

export interface TimedPhase extends Pick<Phase, 'kind' | 'name' | 'start'> {
  readonly sample: PhaseSample;
}

export interface PhaseSample {
  /** From the start of the run's first phase. */
  readonly offsetMs: number;
  readonly durationMs: number;
  readonly evidenceMs: number;
  /** It lasted at least this long: its log ended, or its time went to another install. */
  readonly open: boolean;
  /** The phase that followed, and so ended its wait. */
  readonly next: string | null;
}

/** Tests make namespaces and releases with a generated suffix. */
const GENERATED =
  /-(?:(?=[a-z]{0,63}\d)[\da-f]{7,}|\d{4,}|(?=[a-z]{0,9}\d)[24-9b-df-hj-np-tv-z]{5,10})(?![a-z\d])/g;

/** Each name once, in the order of time. Other phases last for as long as their log happens to. */
export function timelineOf({ phases }: Pick<ComparableRun, 'phases'>): TimedPhase[] {
  const inOrder = phases
    .filter(
      (phase) => isInferred(phase) || (phase.kind === 'startup' && phase.run.component === 'kube-apiserver'),
    )
    .filter(({ start }) => Number.isFinite(start.timeMs))
    .sort((a, b) => a.start.timeMs - b.start.timeMs)
    .map((phase) => ({ ...phase, name: maskCredentials(phase.name).replace(GENERATED, '-#') }));
  const originMs = inOrder[0]?.start.timeMs ?? 0;
  const followed = inOrder.map((phase, index) => ({ ...phase, next: inOrder[index + 1]?.name ?? null }));
  return groups(followed, ({ kind, name }) => `${kind} ${name}`).flatMap(([, alike]) => {
    // Several API servers may each see a part of one install.
    const phase = alike[0]?.kind === 'install' ? greatest(alike, ({ evidenceMs }) => evidenceMs) : alike[0];
    if (!phase) return [];
    const { kind, name, start, next } = phase;
    const open = phase.isOpen || phase.during !== undefined;
    const [durationMs, evidenceMs] = [Math.round(phase.durationMs), Math.round(phase.evidenceMs)];
    const offsetMs = Math.round(start.timeMs - originMs);
    return { kind, name, start, sample: { offsetMs, durationMs, evidenceMs, open, next } };
  });
}
