// What each further record says about a run that is being followed.
import { identityOfWriter, type Component, type Identity } from '../facts/components';
import type { Milestone } from '../facts/lifecycle';
import type { Provenance } from '../facts/provenance';
import type { Place, RecordRow } from '../store/table';
import { endOfSecond, MINUTE_MS, SECOND_MS } from '../text/time';
import { hasExited, type Run, type RunKind } from './run';

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

export interface RunInProgress extends Writable<Run> {
  spans: { from: number; to: number }[];
  exits: Place[];
  /** Of the start-up messages that it has logged. */
  signatures: string[];
  isComponentCertain: boolean;
  /** What it is if its records so far turn out to be a start-up. */
  componentIfStarting: Component | undefined;
}

/** Start-up lasts past "ready" while its controllers keep logging. */
const STARTUP_PAUSE_MS = 2 * SECOND_MS;
const MAX_STARTUP_TAIL_MS = 30 * SECOND_MS;
/** Records this soon before a start-up message are the same start. */
const START_GRACE_MS = 10 * SECOND_MS;

function runKindOf({ kind }: RecordRow): RunKind {
  if (kind === 'object') return kind;
  return kind === 'klog' || kind === 'crash' ? 'klog' : 'formatted';
}

export function beginRun(
  first: RecordRow,
  stream: string,
  section: number,
  provenance: Provenance,
): RunInProgress {
  const { pid, timeMs, ordinal } = first;
  const recordKind = runKindOf(first);
  const { component, doubt } =
    recordKind === 'object' ? ({} as Identity) : identityOfWriter(stream, provenance);
  return {
    recordKind,
    provenance,
    first,
    lastOrdinal: ordinal,
    spans: [],
    stream,
    unit: stream.replace(/\[\d+\]/, ''),
    section,
    pid,
    component,
    version: undefined,
    verbosity: undefined,
    startMs: timeMs,
    endMs: timeMs,
    hasStartup: false,
    ready: undefined,
    startupEndMs: NaN,
    afterStartup: undefined,
    campaign: undefined,
    election: undefined,
    shutdown: undefined,
    exits: [],
    successor: undefined,
    signatures: [],
    isComponentCertain: component !== undefined && !doubt,
    componentIfStarting: undefined,
  };
}

export function addRecord(run: RunInProgress, record: RecordRow): void {
  const { ordinal, timeMs } = record;
  run.lastOrdinal = ordinal;
  if (record.kind === 'crash') return;
  // Either is NaN where a crash came before any header.
  if (!(timeMs <= run.endMs)) run.endMs = timeMs;
  if (!(timeMs >= run.startMs)) run.startMs = timeMs;
  if (!run.ready || run.afterStartup) return;
  const isOver =
    timeMs - run.startupEndMs > STARTUP_PAUSE_MS ||
    timeMs >= endOfSecond(run.ready.timeMs + MAX_STARTUP_TAIL_MS);
  if (isOver) run.afterStartup = record;
  else run.startupEndMs = Math.max(run.startupEndMs, timeMs);
}

export function addMilestone(run: RunInProgress, milestone: Milestone, place: Place): void {
  addIdentity(run, milestone);
  switch (milestone.kind) {
    case 'flag':
    case 'start': {
      const signature = milestone.kind === 'flag' ? 'flag' : milestone.signature;
      if (!run.signatures.includes(signature)) run.signatures.push(signature);
      if (milestone.kind === 'flag') run.verbosity = milestone.verbosity ?? run.verbosity;
      else run.version ??= milestone.version;
      run.hasStartup = true;
      break;
    }
    case 'campaigning':
    case 'ready':
      if (milestone.kind === 'campaigning') run.campaign ??= place;
      if (run.ready) break;
      run.ready = place;
      run.startupEndMs = place.timeMs;
      run.hasStartup ||= place.timeMs - run.startMs < MINUTE_MS;
      break;
    case 'elected':
      run.election ??= place;
      break;
    case 'shutdown':
      run.shutdown ??= place;
      break;
    case 'exit':
      run.hasStartup ||= milestone.isCommandError && place.ordinal === run.first.ordinal;
      if (!hasExited(run)) run.exits.push(place);
  }
  if (run.hasStartup) run.component ??= run.componentIfStarting;
}

function addIdentity(run: RunInProgress, { component, doubt }: Identity): void {
  if (!component || run.isComponentCertain) return;
  if (!doubt) {
    run.component = component;
    run.isComponentCertain = true;
  } else if (doubt === 'likely') run.component ??= component;
  else if (!run.ready) run.componentIfStarting = component;
}

/** Whether a milestone under this run's pid is a new process's. In containers the pid is always the same. */
export function isRestart(run: RunInProgress, milestone: Milestone, { timeMs }: Place): boolean {
  if (milestone.kind !== 'flag' && milestone.kind !== 'start') return false;
  if (run.shutdown || hasExited(run)) return true;
  // The journal names the process, and one process may host several components.
  if (run.stream.endsWith(`[${run.pid}]`)) return false;
  if (run.signatures.length === 0 && !(Math.abs(timeMs - run.startMs) < START_GRACE_MS)) return true;
  if (run.ready && run.pid <= 1) return true;
  return milestone.kind === 'flag' ? run.version !== undefined : run.signatures.includes(milestone.signature);
}
