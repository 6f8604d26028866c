// Tells the processes in a file apart, and settles each one's phases when it is over.
import type { Component, Marker } from '../parse/marker';
import type { Entry } from '../scan/entry';
import { lastOf } from '../words/lists';
import { BUDGET, BudgetedList } from './budget';
import type { Silence } from './bursts';
import { isStartMarker, LiveRun } from './live-run';
import { inferPhases, type Phase } from './phases';
import { hasExited, type Run } from './run';

const MAX_LIVE_RUNS = 64;
const COMPONENT_IN_STREAM = /kube-apiserver|kube-controller-manager|kube-scheduler|kubelet|kube-proxy/;

export class Runs {
  readonly runs = new BudgetedList<Run>(BUDGET.runs, runImportance);
  readonly phases = new BudgetedList<Phase>(BUDGET.phases, phaseImportance);
  readonly silences = new BudgetedList<Silence>(BUDGET.silences, silenceImportance);
  omittedEvidence = 0;
  /** The one that wrote last is last. */
  private live: LiveRun[] = [];
  private current: LiveRun | undefined;
  private readonly knownGroups = new Set<string>();

  observe(entry: Entry, marker: Marker | undefined): LiveRun {
    const { current } = this;
    const isCurrent = current?.run.pid === entry.pid && current.run.stream === entry.stream;
    let live = isCurrent && entry.kind === 'record' ? current : this.findWriter(entry);
    const isStart = marker !== undefined && isStartMarker(marker);
    if (live && isStart && live.isRestartedBy(marker, entry)) {
      live.run.successor = entry.place;
      this.close(live);
      live = undefined;
    }
    live ??= this.open(entry);
    if (live !== this.current) {
      this.live = [...this.live.filter((other) => other !== live), live];
      this.current = live;
    }
    live.observe(entry, marker);
    if (isStart && marker.kind !== 'flag') this.closePredecessors(live.run);
    return live;
  }

  end(): void {
    for (const live of this.live) this.close(live);
  }

  private findWriter(entry: Entry): LiveRun | undefined {
    const inStream = this.live.filter(({ run }) => run.stream === entry.stream);
    const latest = lastOf(inStream);
    if (entry.kind === 'crash') {
      const isOwnStart = latest && hasExited(latest.run) && entry.opensWith(/Error: /y);
      return isOwnStart ? undefined : latest;
    }
    // Outside Go the header holds a thread id, which tells nothing about processes.
    const hasThreadId = !/\.(?:go|s):\d+$/.test(entry.source);
    return (
      inStream.findLast(({ run }) => run.pid === entry.pid) ??
      (hasThreadId && latest && !hasExited(latest.run) ? latest : undefined)
    );
  }

  private open(first: Entry): LiveRun {
    const [oldest] = this.live;
    if (oldest && this.live.length >= MAX_LIVE_RUNS) this.close(oldest);
    const live = new LiveRun(first, this.knownGroups);
    live.run.component = COMPONENT_IN_STREAM.exec(first.stream)?.[0] as Component | undefined;
    return live;
  }

  /** An earlier process in the same place is over once it has stopped, or its component starts again. */
  private closePredecessors(next: Run): void {
    for (const live of this.live) {
      const { run } = live;
      if (run === next || run.lastOrdinal > next.first.ordinal || withoutPid(run) !== withoutPid(next))
        continue;
      const isReplaced = run.component !== undefined && run.component === next.component;
      if (isReplaced) run.successor = next.first;
      if (isReplaced || run.shutdown || hasExited(run)) this.close(live);
    }
  }

  private close(live: LiveRun): void {
    this.live = this.live.filter((other) => other !== live);
    if (this.current === live) this.current = undefined;
    const silences = live.bursts.silences();
    for (const phase of inferPhases(live, silences)) this.phases.add(phase);
    for (const silence of silences) this.silences.add(silence);
    this.omittedEvidence += live.evidence.omitted;
    this.runs.add(live.run);
  }
}

function withoutPid({ stream }: Run): string {
  return stream.replace(/\[\d+\]/, '');
}

function runImportance(run: Run): number {
  return hasExited(run) ? Infinity : run.lastOrdinal - run.first.ordinal;
}

function phaseImportance({ kind, durationMs }: Phase): number {
  return kind === 'activity' ? durationMs / 100 : durationMs;
}

function silenceImportance({ durationMs }: Silence): number {
  return durationMs;
}
