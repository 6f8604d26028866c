import { readVersion, type Marker } from '../parse/marker';
import type { Entry, Place } from '../scan/entry';
import { detach } from '../words/log-text';
import { endOfSecond, MINUTE_MS, SECOND_MS } from '../words/time';
import { Bursts } from './bursts';
import { RunEvidence } from './evidence';
import { hasExited, type Run } from './run';

/** Start-up lasts past "ready" while its controllers keep logging. */
const STARTUP_PAUSE_MS = 2 * SECOND_MS;
const MAX_STARTUP_TAIL_MS = 30 * SECOND_MS;
/** Records this soon before a start marker are the same start. */
const START_GRACE_MS = 10 * SECOND_MS;
/** Past this, what a run logs is no longer put down to the last install. */
export const MAX_INSTALL_WAIT_MS = 15 * MINUTE_MS;

/** A run that may still get records, with everything that its phases will be inferred from. */
export class LiveRun {
  readonly run: Run;
  readonly bursts: Bursts;
  readonly evidence: RunEvidence;
  /** The first record after start-up, and the time of the last one in it. */
  afterStartup: Place | undefined;
  startupEndMs = NaN;
  campaign: Place | undefined;
  election: Place | undefined;
  private readonly startMarkers = new Set<string>();

  constructor(first: Entry, knownGroups: Set<string>) {
    const { place, stream, pid, timeMs, ordinal, endLine } = first;
    this.bursts = new Bursts(place);
    this.evidence = new RunEvidence(knownGroups);
    this.run = {
      first: place,
      stream,
      pid,
      component: undefined,
      version: undefined,
      verbosity: undefined,
      startMs: timeMs,
      endMs: timeMs,
      lastOrdinal: ordinal,
      lastLine: endLine,
      hasStartup: false,
      readyMs: undefined,
      shutdown: undefined,
      exit: undefined,
      traceCount: 0,
      successor: undefined,
    };
  }

  observe(entry: Entry, marker: Marker | undefined): void {
    const { run } = this;
    const { timeMs } = entry;
    run.lastOrdinal = entry.ordinal;
    run.lastLine = entry.endLine;
    if (entry.kind === 'record') {
      if (timeMs > run.endMs) run.endMs = timeMs;
      else if (timeMs < run.startMs) run.startMs = timeMs;
      this.bursts.observe(entry, marker?.kind === 'api-group');
      if (run.readyMs !== undefined && !this.afterStartup) this.extendStartup(entry, run.readyMs);
    }
    if (marker) this.observeMarker(marker, entry);
    if (entry.level === 'fatal' && !entry.opensWith(BARE_DUMP)) this.exit(entry);
  }

  /** Whether a start marker under this run's pid belongs to a new process. In containers the pid is always the same. */
  isRestartedBy(marker: Marker, record: Entry): boolean {
    const { run } = this;
    if (run.shutdown || hasExited(run)) return true;
    // The journal names the process, and one process may host several components.
    if (run.stream !== '' && run.stream.endsWith(`[${run.pid}]`)) return false;
    if (this.startMarkers.size === 0 && !(Math.abs(record.timeMs - run.startMs) < START_GRACE_MS))
      return true;
    if (run.readyMs !== undefined && run.pid <= 1) return true;
    return marker.kind === 'flag'
      ? run.version !== undefined
      : this.startMarkers.has(startKey(marker, record));
  }

  private observeMarker(marker: Marker, record: Entry): void {
    const { run } = this;
    run.component ??= marker.component;
    if (this.evidence.observe(marker.kind, record)) this.bursts.cutAfter(record.timeMs + MAX_INSTALL_WAIT_MS);
    if (isStartMarker(marker)) this.observeStart(marker, record);
    else if (marker.kind === 'ready') this.becomeReady(record.timeMs);
    else if (marker.kind === 'campaigning') this.observeCampaign(record);
    else if (marker.kind === 'elected') this.election ??= record.place;
    else if (marker.kind === 'shutdown') run.shutdown ??= record.place;
    else if (marker.kind === 'exit') this.exit(record);
  }

  private observeStart(marker: Marker, record: Entry): void {
    const { run } = this;
    run.hasStartup = true;
    this.startMarkers.add(startKey(marker, record));
    if (marker.kind === 'flag' && record.opensWith(VERBOSITY_FLAG)) {
      run.verbosity = Number(/\d+/.exec(record.message)?.[0]);
    }
    if (marker.kind !== 'version' || run.version !== undefined) return;
    const version = readVersion(record.message);
    run.version = version && detach(version);
    if (record.source.includes('controllermanager.go')) run.component ??= 'kube-controller-manager';
  }

  private observeCampaign(record: Entry): void {
    this.campaign ??= record.place;
    this.run.component ??= (['kube-scheduler', 'kube-controller-manager'] as const).find((name) =>
      record.message.includes(`kube-system/${name}`),
    );
    this.becomeReady(record.timeMs);
  }

  private becomeReady(timeMs: number): void {
    const { run } = this;
    if (run.readyMs !== undefined) return;
    run.readyMs = timeMs;
    this.startupEndMs = timeMs;
    run.hasStartup ||= timeMs - run.startMs < MINUTE_MS;
  }

  private extendStartup(record: Entry, readyMs: number): void {
    const { timeMs } = record;
    const isOver =
      timeMs - this.startupEndMs > STARTUP_PAUSE_MS || timeMs >= endOfSecond(readyMs + MAX_STARTUP_TAIL_MS);
    if (isOver) this.afterStartup = record.place;
    else this.startupEndMs = Math.max(this.startupEndMs, timeMs);
  }

  private exit(entry: Entry): void {
    const { run } = this;
    // A command that rejects its flags says nothing else.
    if (entry.ordinal === run.first.ordinal && entry.opensWith(COMMAND_ERROR)) run.hasStartup = true;
    if (!hasExited(run)) run.exit = entry.place;
  }
}

const VERBOSITY_FLAG = /FLAG: --v=/y;
const COMMAND_ERROR = /Error: |"command failed"/y;
/** A process can print its stacks and live on. */
const BARE_DUMP = /goroutine /y;

export function isStartMarker({ kind }: Marker): boolean {
  return kind === 'flag' || kind === 'start' || kind === 'version';
}

/** Components that share a process log the same words from different files. */
function startKey({ kind, openings }: Marker, record: Entry): string {
  return kind === 'flag' ? kind : detach(`${record.source.split(':', 1)[0]} ${openings[0]}`);
}
