// The phases that two runs of a job can be compared by.
import { greatest, groups } from 'd3-array';
import { isInferred } from '../analysis/phases/phase-lengths';
import type { Length, TimedPhase } from '../cluster/installs/timed-phase';
import type { Basis } from '../protocol';
import { lastingPhaseName, type NamedPhase } from './phase-names';

export interface SampledPhase extends NamedPhase, Pick<TimedPhase, 'place' | 'startMs'> {
  readonly sample: PhaseSample;
}

export interface SampleLength {
  readonly durationMs: number;
  /** It lasted at least this long. */
  readonly open: boolean;
}

/** Its own length is the log's: open if the log ended, or its time went to another install, or no log shows it. */
export interface PhaseSample extends SampleLength {
  /** From the start of the run's first phase. */
  readonly offsetMs: number;
  readonly evidenceMs: number;
  /** The phase that followed in the log, and so ended its wait. */
  readonly next: string | null;
  readonly task?: SampleLength | undefined;
  readonly pods?: SampleLength | undefined;
}

/** The best first. */
export const BASES: readonly Basis[] = ['task', 'pods', 'log'];

export function lengthBy(basis: Basis, sample: PhaseSample): SampleLength | undefined {
  if (basis !== 'log') return sample[basis];
  const isUnlogged = sample.open && sample.durationMs === 0 && (sample.task ?? sample.pods);
  return isUnlogged ? undefined : sample;
}

/** Each name once, in the order of time. Other phases last for as long as their log happens to. */
export function timelineOf(phases: readonly TimedPhase[]): SampledPhase[] {
  const inOrder = phases
    .filter(
      ({ kind, phases }) =>
        isInferred({ kind }) || (kind === 'startup' && phases[0]?.run.component === 'kube-apiserver'),
    )
    .filter(({ startMs }) => Number.isFinite(startMs))
    .sort((a, b) => a.startMs - b.startMs);
  const originMs = inOrder[0]?.startMs ?? 0;
  const logged = inOrder.flatMap(({ phases }) => phases).sort((a, b) => a.start.timeMs - b.start.timeMs);
  const followers = new Map(logged.map((phase, index) => [phase, logged[index + 1]]));
  return groups(inOrder, ({ kind, name }) => `${kind} ${lastingPhaseName(name)}`).flatMap(([, alike]) => {
    // A playbook that is run again finds little left to do.
    const phase = alike[0]?.kind === 'install' ? greatest(alike, workOf) : alike[0];
    if (!phase) return [];
    const { kind, name, place, startMs, lengths } = phase;
    const [inLog] = phase.phases;
    const next = inLog && followers.get(inLog);
    const sample: PhaseSample = {
      offsetMs: Math.round(startMs - originMs),
      durationMs: Math.round(inLog?.durationMs ?? 0),
      evidenceMs: Math.round(inLog?.evidenceMs ?? 0),
      open: !inLog || inLog.isOpen || inLog.during !== undefined,
      next: next ? lastingPhaseName(next.name) : null,
      ...(lengths.task && { task: sampleOf(lengths.task) }),
      ...(lengths.pods && { pods: sampleOf(lengths.pods) }),
    };
    const nameInLog = inLog ? lastingPhaseName(inLog.name) : null;
    return { kind, name: lastingPhaseName(name), nameInLog, place, startMs, sample };
  });
}

function workOf({ basis, durationMs, phases }: TimedPhase): number {
  return basis === 'log' ? (phases[0]?.evidenceMs ?? 0) : durationMs;
}

function sampleOf({ durationMs, isOpen }: Length): SampleLength {
  return { durationMs: Math.round(durationMs), open: isOpen };
}
