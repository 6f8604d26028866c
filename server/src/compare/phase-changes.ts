// Which installs took longer than they do in good runs, and which are not there.
import { extent, max, median } from 'd3-array';
import type { ComparedPhase, PhaseChange, UsualLength } from './comparison';
import type { Basis } from '../protocol';
import { MINUTE_MS, SECOND_MS } from '../text/time';
import type { Baseline, UsualPhase } from './baseline';
import { alignPhases } from './phase-names';
import { BASES, lengthBy, type PhaseSample, type SampledPhase, type SampleLength } from './timeline';

/** One more round of a readiness probe or of a poll takes about this long. */
export const FLOOR_MS = 15 * SECOND_MS;
/** Of the usual length. Few runs show little of the spread, so one run allows double, and many a half more. */
const MIN_TOLERANCE = 0.5;

export function comparePhases(timeline: readonly SampledPhase[], baseline: Baseline): ComparedPhase[] {
  const usuals = new Map<SampledPhase, UsualPhase>();
  for (const [usual, own] of alignPhases<UsualPhase | SampledPhase>([baseline.phases, timeline]))
    if ('samples' in usual && own && 'sample' in own) usuals.set(own, usual);
  const isCovered = coverageOf(timeline, usuals, baseline);
  const usualBases = basesOf(baseline.phases.flatMap(({ samples }) => samples));
  const seen = timeline.map((phase): ComparedPhase => {
    const usual = usuals.get(phase);
    if (usual) return comparedWith(phase, usual);
    // Every cluster has a start-up, whether or not its log reaches back to it.
    const isAdded = phase.kind === 'install' && isCovered(phase) && couldBeSeenBy(usualBases, [phase.sample]);
    return {
      ...ownSideOf(phase, bestBasisOf([phase.sample])),
      change: isAdded ? 'added' : 'unknown',
      usual: undefined,
    };
  });
  const matched = new Set(usuals.values());
  const unseen = baseline.phases.filter((phase) => !matched.has(phase));
  return [...seen, ...absent(unseen, seen, basesOf(timeline.map(({ sample }) => sample)), baseline.runs)];
}

/** It ends before installs that the good runs have, rather than going on with others. */
export function isCutShort(phases: readonly ComparedPhase[]): boolean {
  const reachedMs = max(phases, ({ own, usual }) => own && usual?.offsetMs) ?? Infinity;
  const last = phases.findLast(({ own }) => own);
  return !!last?.usual && phases.some(({ own, usual }) => !own && usual && usual.offsetMs > reachedMs);
}

/** Whether the good runs got as far as an install that they lack: they have a later one, or they idled past its time. */
function coverageOf(
  timeline: readonly SampledPhase[],
  usuals: ReadonlyMap<SampledPhase, UsualPhase>,
  { phases, durationMs }: Baseline,
): (phase: SampledPhase) => boolean {
  const offsetOf = ({ samples }: UsualPhase): number => max(samples, ({ offsetMs }) => offsetMs) ?? 0;
  const last = timeline.findLast((phase) => usuals.has(phase));
  const usual = last && usuals.get(last);
  if (!last || !usual) return () => false;
  // Only from a start-up do offsets count from where the log begins.
  const endsWithIt =
    phases.some(({ kind }) => kind === 'startup') && offsetOf(usual) === max(phases, offsetOf);
  const idleMs = endsWithIt ? durationMs - offsetOf(usual) - MINUTE_MS : 0;
  return ({ startMs }) => startMs - last.startMs < Math.max(0, idleMs);
}

function basesOf(samples: readonly PhaseSample[]): Basis[] {
  return BASES.filter((basis) => samples.some((sample) => lengthBy(basis, sample)));
}

function bestBasisOf(samples: readonly PhaseSample[]): Basis {
  return basesOf(samples)[0] ?? 'log';
}

/** A run without a console cannot show an install that only its task does. */
function couldBeSeenBy(bases: readonly Basis[], samples: readonly PhaseSample[]): boolean {
  return basesOf(samples).some((basis) => bases.includes(basis));
}

function ownSideOf(
  { kind, name, place, sample }: SampledPhase,
  basis: Basis,
): Omit<ComparedPhase, 'change' | 'usual'> {
  const { durationMs, open } = lengthBy(basis, sample) ?? sample;
  return { kind, name, basis, own: { start: place, offsetMs: sample.offsetMs, durationMs, isOpen: open } };
}

/** By the best measure that both sides have. */
function comparedWith(phase: SampledPhase, { samples }: UsualPhase): ComparedPhase {
  const { sample } = phase;
  const best = bestBasisOf([sample]);
  const basis = basesOf(samples).find((one) => lengthBy(one, sample));
  const own = basis && lengthBy(basis, sample);
  if (!own)
    return { ...ownSideOf(phase, best), change: 'unknown', usual: usualOf(samples, bestBasisOf(samples)) };
  const lengths = samples.flatMap((one) => lengthBy(basis, one) ?? []);
  const change =
    basis === 'log'
      ? changeInLog(
          sample,
          samples.filter((one) => lengthBy('log', one)),
        )
      : changeOf(own, lengths);
  // A better measure of this run can show that the time was spent elsewhere.
  const isRefuted =
    change === 'slower' && (lengthBy(best, sample) ?? own).durationMs <= limitOf(lengths) && best !== basis;
  return {
    ...ownSideOf(phase, basis),
    change: isRefuted ? 'unknown' : change,
    usual: usualOf(samples, basis),
  };
}

/** An install is missing only if every good run has it, and this run covers the time when it was due. */
function absent(
  phases: readonly UsualPhase[],
  seen: readonly ComparedPhase[],
  ownBases: readonly Basis[],
  runs: number,
): ComparedPhase[] {
  const [firstMs = Infinity, lastMs = -Infinity] = extent(seen, ({ usual }) => usual?.offsetMs);
  return phases
    .flatMap(({ kind, name, samples }) => {
      const basis = bestBasisOf(samples);
      const usual = usualOf(samples, basis);
      const wasDue = kind === 'install' && firstMs < usual.offsetMs && usual.offsetMs < lastMs;
      const isExpected = samples.length >= (wasDue ? runs : runs / 2);
      const change: PhaseChange = wasDue && couldBeSeenBy(ownBases, samples) ? 'missing' : 'unknown';
      return isExpected ? { kind, name, basis, change, own: undefined, usual } : [];
    })
    .sort((a, b) => a.usual.offsetMs - b.usual.offsetMs);
}

function usualOf(samples: readonly PhaseSample[], basis: Basis): UsualLength {
  const offsetMs = Math.round(median(samples, (sample) => sample.offsetMs) ?? 0);
  return { offsetMs, ...spreadOf(samples.flatMap((sample) => lengthBy(basis, sample) ?? [])) };
}

function spreadOf(lengths: readonly SampleLength[]): Omit<UsualLength, 'offsetMs'> {
  const ended = lengths.filter(({ open }) => !open);
  const durations = (ended.length > 0 ? ended : lengths).map(({ durationMs }) => durationMs);
  const [minMs = 0, maxMs = 0] = extent(durations);
  return { durationMs: Math.round(median(durations) ?? 0), minMs, maxMs, isOpen: ended.length === 0 };
}

function toleranceOf(lengths: readonly SampleLength[]): number {
  return Math.max(MIN_TOLERANCE, 1 / Math.sqrt(lengths.filter(({ open }) => !open).length || 1));
}

/** Past this, a length is slower than these. */
export function limitOf(lengths: readonly SampleLength[], floorMs = FLOOR_MS): number {
  const { durationMs, minMs, maxMs } = spreadOf(lengths);
  const marginMs = Math.max(floorMs, maxMs - minMs, toleranceOf(lengths) * durationMs);
  return (max(lengths, (length) => length.durationMs) ?? 0) + marginMs;
}

function changeOf(own: SampleLength, lengths: readonly SampleLength[]): PhaseChange {
  const { minMs, isOpen } = spreadOf(lengths);
  const isOverLimit = own.durationMs > limitOf(lengths);
  if (isOpen) return own.open && !isOverLimit ? 'same' : 'unknown';
  if (isOverLimit) return 'slower';
  if (own.open) return 'unknown';
  return own.durationMs >= Math.min(minMs / (1 + toleranceOf(lengths)), minMs - FLOOR_MS) ? 'same' : 'faster';
}

function changeInLog(own: PhaseSample, samples: readonly PhaseSample[]): PhaseChange {
  // The last install's wait is only how long its log went on.
  const isLast = samples.every(({ next }) => next === null);
  // A late sign of an install that is usually brief may be another install's use of it.
  const hasLongEvidence = isLast || samples.some(({ evidenceMs }) => evidenceMs > FLOOR_MS);
  if (hasLongEvidence && own.evidenceMs > limitOf(samples)) return 'slower';
  // A wait that another phase ended may hold other work.
  const isSameWait = own.next === null || samples.some(({ open, next }) => !open && next === own.next);
  const change = changeOf(own, samples);
  return change === 'same' || isSameWait ? change : 'unknown';
}
