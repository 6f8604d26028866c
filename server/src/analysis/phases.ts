// Settles one run's phases from what was collected while it was read.
import type { PhaseKind } from '../protocol';
import type { Place } from '../scan/entry';
import { lastOf } from '../words/lists';
import { MINUTE_MS } from '../words/time';
import { MIN_SILENCE_MS, type Silence } from './bursts';
import type { Evidence, GroupEvidence, ServiceEvidence } from './evidence';
import { inferInstalls } from './installs';
import { MAX_INSTALL_WAIT_MS, type LiveRun } from './live-run';
import { endingOf, type Run } from './run';
import type { Install } from './service-installs';

/** A stretch of the file that belongs to one phase. Segments never overlap within a run. */
export interface Segment {
  readonly start: Place;
  /** The first entry after it. */
  readonly endOrdinal: number;
}

export interface Phase {
  readonly kind: PhaseKind;
  readonly name: string;
  readonly run: Run;
  readonly start: Place;
  /** An estimate: to the next phase's first evidence, or to its own last Service if that is later. */
  readonly durationMs: number;
  /** Nothing in the log marks its end. */
  readonly isOpen: boolean;
  readonly overlapsNext: boolean;
  /** Its longest silence, if that is a minute or more. */
  readonly silentMs: number;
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
const MAX_ACTIVITY_PHASES = 16;
/** A gap parts two phases only if it is this much longer than the gaps that do not. */
const GAP_CONTRAST = 1.5;
/** Records between start-up and the next phase are no phase of their own if it follows this soon. */
const MIN_LEAD_IN_MS = MINUTE_MS;

export function inferPhases(live: LiveRun, silences: readonly Silence[]): Phase[] {
  const { run } = live;
  const evident = inOrder([...lifecycleDrafts(live), ...installDrafts(live)]);
  const drafts = inOrder([...evident, ...activityDrafts(live, evident)]);
  addSegments(drafts, live);

  return drafts.map((draft, index) => {
    const { kind, name, start, services, groups, releases, segments } = draft;
    const next = drafts[index + 1];
    const { endMs, isOpen } = endOf(draft, next, live);
    let silentMs = 0;
    for (const { before, durationMs } of silences) {
      if (before.ordinal > start.ordinal && before.timeMs <= endMs) silentMs = Math.max(silentMs, durationMs);
    }
    return {
      kind,
      name,
      run,
      start,
      durationMs: Math.max(0, endMs - start.timeMs) || 0,
      isOpen,
      overlapsNext: next !== undefined && kind === 'install' && endMs > next.start.timeMs,
      silentMs,
      services,
      groups,
      releases,
      segments,
    };
  });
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

function lifecycleDrafts({ run, campaign, election, startupEndMs }: LiveRun): Draft[] {
  const drafts: Draft[] = [];
  // A program that we do not know never says that it is ready.
  const unreadyUntilMs = run.component ? Infinity : run.startMs + MINUTE_MS;
  if (run.hasStartup) drafts.push(newDraft('startup', 'start-up', run.first, startupEndMs || unreadyUntilMs));
  if (campaign) drafts.push(newDraft('activity', 'leader election', campaign, election?.timeMs ?? Infinity));
  if (election) drafts.push(newDraft('activity', 'leading', election, election.timeMs));
  if (run.shutdown) drafts.push(newDraft('shutdown', 'shutdown', run.shutdown, Infinity));
  return drafts;
}

function installDrafts({ evidence }: LiveRun): Draft[] {
  const drafts = inferInstalls(evidence).map(installDraft);
  const { bootstrap, kubernetesServices: services } = evidence;
  if (!bootstrap) return drafts;
  const claimsUntilMs = (lastOf(services)?.place ?? bootstrap).timeMs + MAX_INSTALL_WAIT_MS;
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
function activityDrafts(
  { bursts, afterStartup, run, election }: LiveRun,
  evident: readonly Draft[],
): Draft[] {
  const isUnclaimed = (place: Place): boolean => {
    const nextIndex = evident.findIndex(({ start }) => start.ordinal > place.ordinal);
    const previous = nextIndex < 0 ? lastOf(evident) : evident[nextIndex - 1];
    if (previous && !(place.timeMs > previous.claimsUntilMs)) return false;
    const isLeadIn = (evident[nextIndex]?.start.timeMs ?? Infinity) - place.timeMs < MIN_LEAD_IN_MS;
    return place === run.first || !isLeadIn;
  };
  const starts = bursts.list.map(({ start, isCut }, index) => {
    const gapMs = Math.abs(start.timeMs - (bursts.list[index - 1]?.endMs ?? -Infinity));
    return { start, gapMs: isCut || index === 0 ? Infinity : gapMs };
  });
  if (afterStartup && run.hasStartup && !election) starts.push({ start: afterStartup, gapMs: Infinity });
  const resyncs = new Set(
    bursts.list.filter((burst) => burst.onlyRegisters).map(({ start }) => start.ordinal),
  );
  const ranked = starts
    .filter(
      ({ start, gapMs }) => gapMs >= MIN_SILENCE_MS && !resyncs.has(start.ordinal) && isUnclaimed(start),
    )
    .sort((a, b) => b.gapMs - a.gapMs || 0);
  // A message that repeats every few minutes is a heartbeat, not a series of bursts.
  const minGapMs = (ranked[MAX_ACTIVITY_PHASES]?.gapMs ?? 0) * GAP_CONTRAST;
  return ranked
    .filter(({ gapMs }) => gapMs >= minGapMs)
    .map(({ start }) => newDraft('activity', 'activity', start, Infinity));
}

/** One record begins one phase. */
function inOrder(drafts: readonly Draft[]): Draft[] {
  const sorted = drafts.toSorted((a, b) => a.start.ordinal - b.start.ordinal);
  return sorted.filter(({ start }, index) => start.ordinal !== sorted[index + 1]?.start.ordinal);
}

function endOf(draft: Draft, next: Draft | undefined, live: LiveRun): { endMs: number; isOpen: boolean } {
  const { run, bursts, afterStartup, startupEndMs } = live;
  const isOpen = !next && ['open', 'abrupt'].includes(endingOf(run));
  const boundaryMs = next?.start.timeMs ?? run.endMs;
  if (draft.kind === 'install' || draft.kind === 'bootstrap') {
    const lastServiceMs = lastOf(draft.services)?.place.timeMs ?? -Infinity;
    if (boundaryMs <= draft.claimsUntilMs) return { endMs: Math.max(boundaryMs, lastServiceMs), isOpen };
    const lastEvidenceMs = draft.claimsUntilMs - MAX_INSTALL_WAIT_MS;
    const burstEndMs = bursts.list.find(({ endMs }) => endMs >= lastEvidenceMs)?.endMs ?? lastEvidenceMs;
    return { endMs: Math.min(burstEndMs, lastEvidenceMs + MIN_SILENCE_MS), isOpen: true };
  }
  if (draft.kind === 'startup' && afterStartup)
    return { endMs: Math.min(boundaryMs, startupEndMs), isOpen: false };
  if (!next || draft.start === live.campaign || draft.start === live.election)
    return { endMs: boundaryMs, isOpen };
  const lastBurst = bursts.list.findLast(({ start }) => start.ordinal < next.start.ordinal);
  return { endMs: Math.min(boundaryMs, lastBurst?.endMs ?? boundaryMs), isOpen };
}

/** A phase resumes wherever more of its evidence stands, or a failed call to one of its Services. */
function addSegments(drafts: readonly Draft[], { run, evidence }: LiveRun): void {
  const anchors: { start: Place; draft: Draft }[] = [];
  for (const draft of drafts) {
    const anchor = ({ place }: Evidence): void => void anchors.push({ start: place, draft });
    anchors.push({ start: draft.start, draft });
    draft.services.forEach(anchor);
    draft.releases.forEach(anchor);
    for (const group of draft.groups) if (!group.isFromUse) anchor(group);
    for (const call of evidence.calls) {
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
