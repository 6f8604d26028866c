// One run's phases, from its milestones, the evidence of installs and its bursts of records.
import { saysWhenReady } from '../../facts/components';
import type { PhaseKind } from '../../protocol';
import { fitted } from '../../store/fitted';
import { countWhile, type Place } from '../../store/table';
import { MINUTE_MS, SECOND_MS } from '../../text/time';
import { MIN_SILENCE_MS, type Burst } from './bursts';
import {
  MAX_EVIDENCE,
  MAX_INSTALL_WAIT_MS,
  type Evidence,
  type GroupEvidence,
  type RunEvidence,
  type ServiceEvidence,
} from './evidence';
import { inferInstalls } from './installs';
import { measurePhases, type PhaseLength } from './phase-lengths';
import type { Run } from '../run';
import type { Install } from './service-installs';

/** A stretch of the file that belongs to one phase. Segments never overlap within a run. */
export interface Segment {
  readonly start: Place;
  /** The first record after it. */
  readonly endOrdinal: number;
}

export interface Phase extends PhaseLength {
  readonly kind: PhaseKind;
  readonly name: string;
  readonly run: Run;
  readonly start: Place;
  readonly services: readonly ServiceEvidence[];
  readonly groups: readonly GroupEvidence[];
  readonly releases: readonly Evidence[];
  /** More than one where installs interleave. */
  readonly segments: readonly Segment[];
}

type PhaseEvidence = Pick<Phase, 'services' | 'groups' | 'releases'>;

interface Draft extends Pick<Phase, 'kind' | 'name' | 'start'>, PhaseEvidence {
  /** What is logged later than this is not its doing. */
  readonly claimsUntilMs: number;
  readonly segments: Segment[];
}

const NO_EVIDENCE: PhaseEvidence = { services: [], groups: [], releases: [] };
const UNEXPLAINED = 'activity';
const MAX_ACTIVITY_PHASES = 16;
const MIN_SHOWN_ACTIVITY_MS = SECOND_MS;
/** A gap parts two phases only if it is this much longer than the gaps that do not. */
const GAP_CONTRAST = 1.5;
/** Records between start-up and the next phase are no phase of their own if it follows this soon. */
const MIN_LEAD_IN_MS = MINUTE_MS;

/** A failed call names the Service that it was meant for. */
export function inferPhases(
  run: Run,
  evidence: RunEvidence,
  bursts: readonly Burst[],
  failedCalls: readonly Evidence[],
): Phase[] {
  const evident = inOrder([...lifecycleDrafts(run), ...installDrafts(evidence)]);
  const drafts = inOrder([...evident, ...activityDrafts(run, bursts, evident)]);
  addSegments(drafts, run, failedCalls.slice(0, MAX_EVIDENCE));

  return measurePhases(drafts, run, bursts, evidence.mentions).map(([draft, length]) => ({
    kind: draft.kind,
    name: draft.name,
    run,
    start: draft.start,
    // A spread would make each phase larger and slower to build.
    evidenceMs: length.evidenceMs,
    waitMs: length.waitMs,
    durationMs: length.durationMs,
    isOpen: length.isOpen,
    overlapsNext: length.overlapsNext,
    during: length.during,
    silentMs: length.silentMs,
    services: fitted(draft.services),
    groups: fitted(draft.groups),
    releases: fitted(draft.releases),
    segments: fitted(draft.segments),
  }));
}

/** A moment of unexplained records keeps them out of its neighbours, but tells a reader nothing. */
export function isWorthShowing({ name, kind, durationMs }: Phase): boolean {
  return kind !== 'activity' || name !== UNEXPLAINED || durationMs >= MIN_SHOWN_ACTIVITY_MS;
}

function newDraft(
  kind: PhaseKind,
  name: string,
  start: Place,
  claimsUntilMs: number,
  { services, groups, releases }: PhaseEvidence = NO_EVIDENCE,
): Draft {
  return { kind, name, start, claimsUntilMs, services, groups, releases, segments: [] };
}

function lifecycleDrafts(run: Run): Draft[] {
  const { campaign, election, startupEndMs } = run;
  const drafts: Draft[] = [];
  const unreadyUntilMs = saysWhenReady(run.component) ? Infinity : run.startMs + MINUTE_MS;
  if (run.hasStartup) drafts.push(newDraft('startup', 'start-up', run.first, startupEndMs || unreadyUntilMs));
  if (campaign) drafts.push(newDraft('activity', 'leader election', campaign, election?.timeMs ?? Infinity));
  if (election) drafts.push(newDraft('activity', 'leading', election, election.timeMs));
  if (run.shutdown) drafts.push(newDraft('shutdown', 'shutdown', run.shutdown, Infinity));
  return drafts;
}

function installDrafts(evidence: RunEvidence): Draft[] {
  const drafts = inferInstalls(evidence).map(installDraft);
  const { bootstrap, kubernetesServices: services } = evidence;
  if (!bootstrap) return drafts;
  const claimsUntilMs = (services.at(-1)?.place ?? bootstrap).timeMs + MAX_INSTALL_WAIT_MS;
  const found = { services, groups: [], releases: [] };
  return [newDraft('bootstrap', 'bootstrap', bootstrap, claimsUntilMs, found), ...drafts];
}

function installDraft(install: Install): Draft {
  const all: Evidence[] = [...install.services, ...install.groups, ...install.releases];
  const first = all.reduce((first, other) => (other.place.ordinal < first.place.ordinal ? other : first));
  const lastMs = all.reduce((lastMs, { place }) => Math.max(lastMs, place.timeMs), -Infinity);
  return newDraft('install', install.name, first.place, lastMs + MAX_INSTALL_WAIT_MS, install);
}

/** Bursts of records that no other phase accounts for. */
function activityDrafts(run: Run, bursts: readonly Burst[], evident: readonly Draft[]): Draft[] {
  const { afterStartup, election } = run;
  const isUnclaimed = (place: Place): boolean => {
    const nextIndex = countWhile(
      evident.length,
      (index) => (evident[index]?.start.ordinal ?? 0) <= place.ordinal,
    );
    const previous = evident[nextIndex - 1];
    if (previous && !(place.timeMs > previous.claimsUntilMs)) return false;
    const isLeadIn = (evident[nextIndex]?.start.timeMs ?? Infinity) - place.timeMs < MIN_LEAD_IN_MS;
    return place.ordinal === run.first.ordinal || !isLeadIn;
  };
  const starts = bursts.map(({ start, isAfterWait }, index) => {
    const gapMs = Math.abs(start.timeMs - (bursts[index - 1]?.endMs ?? -Infinity));
    return { start, gapMs: isAfterWait || index === 0 ? Infinity : gapMs };
  });
  if (afterStartup && run.hasStartup && !election) starts.push({ start: afterStartup, gapMs: Infinity });
  const resyncs = new Set(bursts.filter((burst) => burst.onlyRegisters).map(({ start }) => start.ordinal));
  const ranked = starts
    .filter(
      ({ start, gapMs }) => gapMs >= MIN_SILENCE_MS && !resyncs.has(start.ordinal) && isUnclaimed(start),
    )
    .sort((a, b) => b.gapMs - a.gapMs || 0);
  // A message that repeats every few minutes is a heartbeat, not a series of bursts.
  const minGapMs = (ranked[MAX_ACTIVITY_PHASES]?.gapMs ?? 0) * GAP_CONTRAST;
  return ranked
    .filter(({ gapMs }) => gapMs >= minGapMs)
    .map(({ start }) => newDraft('activity', UNEXPLAINED, start, Infinity));
}

/** One record begins one phase. */
function inOrder(drafts: readonly Draft[]): Draft[] {
  const sorted = drafts.toSorted((a, b) => a.start.ordinal - b.start.ordinal);
  return sorted.filter(({ start }, index) => start.ordinal !== sorted[index + 1]?.start.ordinal);
}

/** A phase resumes wherever more of its evidence stands, or a failed call to one of its Services. */
function addSegments(drafts: readonly Draft[], run: Run, failedCalls: readonly Evidence[]): void {
  const anchors: { start: Place; draft: Draft }[] = [];
  for (const draft of drafts) {
    const anchor = ({ place }: Evidence): void => void anchors.push({ start: place, draft });
    anchors.push({ start: draft.start, draft });
    draft.services.forEach(anchor);
    draft.releases.forEach(anchor);
    for (const group of draft.groups) if (!group.isFromUse) anchor(group);
    for (const call of failedCalls) {
      const isInTime = call.place.ordinal > draft.start.ordinal && call.place.timeMs <= draft.claimsUntilMs;
      if (isInTime && draft.services.some(({ name }) => name === call.name)) anchor(call);
    }
  }
  anchors.sort((a, b) => a.start.ordinal - b.start.ordinal);
  const turns = anchors.filter(({ draft }, index) => draft !== anchors[index - 1]?.draft);
  turns.forEach(({ start, draft }, index) => {
    const endOrdinal = turns[index + 1]?.start.ordinal ?? run.lastOrdinal + 1;
    if (endOrdinal > start.ordinal) draft.segments.push({ start, endOrdinal });
  });
}
