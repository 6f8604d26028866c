// Shares out a run's time among its phases. No wait and no silence is counted twice.
import type { PhaseKind } from '../../protocol';
import type { Place } from '../../store/table';
import { MIN_SILENCE_MS, silencesBetween, type Burst } from './bursts';
import { MAX_INSTALL_WAIT_MS, type Evidence, type GroupEvidence } from './evidence';
import { endingOf, type Run } from '../run';

export interface PhaseLength {
  /** From its first evidence to its last. */
  readonly evidenceMs: number;
  /** From an install's last evidence to the next phase. The log does not say what was waited for. */
  readonly waitMs: number;
  /** The two together. */
  readonly durationMs: number;
  /** Nothing in the log marks its end. */
  readonly isOpen: boolean;
  readonly overlapsNext: boolean;
  /** The earlier install that goes on after this one's last evidence, and so has the time between. */
  readonly during: string | undefined;
  /** Its longest silence, if that is a minute or more. */
  readonly silentMs: number;
}

export interface Unmeasured {
  readonly kind: PhaseKind;
  readonly name: string;
  readonly start: Place;
  readonly services: readonly Evidence[];
  readonly groups: readonly GroupEvidence[];
  readonly releases: readonly Evidence[];
}

interface Measure<Draft extends Unmeasured = Unmeasured> {
  readonly phase: Draft;
  readonly next: Unmeasured | undefined;
  lastEvidenceMs: number;
  /** The first mark after its own last one. */
  following: Mark | undefined;
  endMs: number;
  isOpen: boolean;
  silentMs: number;
}

/** A record that begins a phase or is evidence of it. */
interface Mark {
  readonly place: Place;
  readonly measure: Measure;
}

/** The log shows such a phase only in scattered records, and never says when it is done. */
export function isInferred({ kind }: Pick<Unmeasured, 'kind'>): boolean {
  return kind === 'install' || kind === 'bootstrap';
}

/** The phases are in file order. */
export function measurePhases<Draft extends Unmeasured>(
  phases: readonly Draft[],
  run: Run,
  bursts: readonly Burst[],
  mentions: readonly Evidence[],
): [Draft, PhaseLength][] {
  const measures = phases.map((phase, index): Measure<Draft> => ({
    phase,
    next: phases[index + 1],
    lastEvidenceMs: phase.start.timeMs,
    following: undefined,
    endMs: NaN,
    isOpen: false,
    silentMs: 0,
  }));
  const marks = marksOf(measures, mentions);
  marks.forEach(({ place, measure }, index) => {
    measure.lastEvidenceMs = Math.max(measure.lastEvidenceMs, place.timeMs);
    measure.following = marks[index + 1];
  });
  for (const measure of measures) {
    const end = isInferred(measure.phase)
      ? endOfWait(measure, run, bursts)
      : endOfRecords(measure, run, bursts);
    measure.endMs = end.endMs;
    measure.isOpen = end.isOpen;
  }
  shareOutSilences(marks, bursts);
  return measures.map((measure) => [measure.phase, lengthOf(measure)]);
}

function marksOf(measures: readonly Measure[], mentions: readonly Evidence[]): Mark[] {
  const marks: Mark[] = [];
  let mentionIndex = 0;
  for (const measure of measures) {
    const { start, services, groups, releases } = measure.phase;
    const mark = ({ place }: Evidence): void => {
      if (place.ordinal > start.ordinal) marks.push({ place, measure });
    };
    marks.push({ place: start, measure });
    services.forEach(mark);
    releases.forEach(mark);
    // Once another phase has begun, a use of this one's group may be the other's doing.
    const nextOrdinal = measure.next?.start.ordinal ?? Infinity;
    for (const group of groups) if (!group.isFromUse || group.place.ordinal < nextOrdinal) mark(group);
    for (let mention; (mention = mentions[mentionIndex]) && mention.place.ordinal < nextOrdinal;) {
      const { name } = mention;
      if (groups.some((group) => group.name === name)) mark(mention);
      mentionIndex += 1;
    }
  }
  return marks.sort((a, b) => a.place.ordinal - b.place.ordinal);
}

/** The phase that a mark continues. The time before such a mark is that phase's, since it was not done. */
function continuedBy(mark: Mark | undefined): Measure | undefined {
  return mark && mark.place !== mark.measure.phase.start ? mark.measure : undefined;
}

interface End {
  readonly endMs: number;
  readonly isOpen: boolean;
}

function endOfWait({ lastEvidenceMs, following }: Measure, run: Run, bursts: readonly Burst[]): End {
  if (continuedBy(following)) return { endMs: lastEvidenceMs, isOpen: false };
  const boundaryMs = following?.place.timeMs ?? run.endMs;
  if (boundaryMs <= lastEvidenceMs + MAX_INSTALL_WAIT_MS)
    return { endMs: Math.max(boundaryMs, lastEvidenceMs), isOpen: !following && isUnfinished(run) };
  const burstEndMs = bursts.find(({ endMs }) => endMs >= lastEvidenceMs)?.endMs ?? lastEvidenceMs;
  return { endMs: Math.min(burstEndMs, lastEvidenceMs + MIN_SILENCE_MS), isOpen: true };
}

function endOfRecords({ phase, next }: Measure, run: Run, bursts: readonly Burst[]): End {
  const isOpen = !next && isUnfinished(run);
  const boundaryMs = next?.start.timeMs ?? run.endMs;
  if (phase.kind === 'startup' && run.afterStartup)
    return { endMs: Math.min(boundaryMs, run.startupEndMs), isOpen: false };
  if (!next || phase.start === run.campaign || phase.start === run.election)
    return { endMs: boundaryMs, isOpen };
  const lastBurst = bursts.findLast(({ start }) => start.ordinal < next.start.ordinal);
  return { endMs: Math.min(boundaryMs, lastBurst?.endMs ?? boundaryMs), isOpen };
}

function isUnfinished(run: Run): boolean {
  const ending = endingOf(run);
  return ending === 'open' || ending === 'abrupt';
}

function shareOutSilences(marks: readonly Mark[], bursts: readonly Burst[]): void {
  let index = 0;
  for (const { before, durationMs } of silencesBetween(bursts)) {
    while ((marks[index]?.place.ordinal ?? Infinity) < before.ordinal) index += 1;
    const owner = continuedBy(marks[index]) ?? marks[index - 1]?.measure;
    if (owner && before.timeMs <= owner.endMs) owner.silentMs = Math.max(owner.silentMs, durationMs);
  }
}

function lengthOf({ phase, next, lastEvidenceMs, following, endMs, isOpen, silentMs }: Measure): PhaseLength {
  const durationMs = Math.max(0, endMs - phase.start.timeMs) || 0;
  const evidenceMs = isInferred(phase) ? lastEvidenceMs - phase.start.timeMs || 0 : durationMs;
  return {
    evidenceMs,
    waitMs: Math.max(0, durationMs - evidenceMs),
    durationMs,
    isOpen,
    overlapsNext: next !== undefined && phase.kind === 'install' && lastEvidenceMs > next.start.timeMs,
    during: isInferred(phase) ? continuedBy(following)?.phase.name : undefined,
    silentMs,
  };
}
