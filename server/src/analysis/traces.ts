import type { Trace } from '../parse/trace';
import { labelOf, subjectOf } from '../parse/trace-subject';
import { mayCallWebhook, waitsOf } from '../parse/trace-timing';
import { decode } from '../scan/bytes';
import type { Entry } from '../scan/entry';
import { excerpt } from '../words/log-text';
import { memoized } from '../words/memo';
import { BUDGET, BudgetedList } from './budget';
import type { LiveRun } from './live-run';
import {
  absorb,
  addTrace,
  emptyCluster,
  intervalOf,
  isStall,
  TOUCH_MS,
  type TraceCluster,
  type TraceSummary,
} from './trace-clusters';

export interface Tally {
  count: number;
  slowest: TraceSummary;
}

/** A trace is compared with this many of the latest clusters. Earlier ones are over. */
const OPEN_CLUSTERS = 32;
const MAX_TALLIES = 500;
const OTHERS = '(others)';
const MAX_NAME_LENGTH = 100;
const WRITE = /^(?:Create|Update|Patch|GuaranteedUpdate)/;

export class Traces {
  count = 0;
  stallCount = 0;
  readonly slowest = new BudgetedList<TraceSummary>(BUDGET.traces, traceImportance);
  readonly clusters = new BudgetedList<TraceCluster>(BUDGET.stalls, clusterImportance);
  readonly byClient = new Map<string, Tally>();
  readonly byResource = new Map<string, Tally>();
  private open: TraceCluster[] = [];

  /** Takes a trace that was parsed undecoded. Returns the id of the group that the record joins. */
  observe(record: Entry, trace: Trace, { run, evidence }: LiveRun): number {
    const subject = subjectOf(trace);
    const webhook = mayCallWebhook(trace) ? waitsOf(trace).webhook : undefined;
    const summary: TraceSummary = {
      place: record.place,
      endColumn: record.firstLineEndColumn,
      name: keep(trace.name),
      label: keep(labelOf(subject)),
      role: subject.role,
      client: subject.client && keep(subject.client),
      isLeaderElection: subject.isLeaderElection,
      totalMs: trace.totalMs,
      webhook: webhook && { name: keep(webhook.name), durationMs: webhook.durationMs },
    };
    this.count += 1;
    run.traceCount += 1;
    this.slowest.add(summary);
    if (subject.role === 'request') {
      tally(this.byClient, summary.client ?? '(not logged)', summary);
      tally(this.byResource, keep(subject.resource ?? subject.path ?? ''), summary);
    }
    if (subject.path && WRITE.test(trace.name)) evidence.observeWrite(subject.path, record);

    const cluster = this.clusterFor(summary, run);
    addTrace(cluster, summary, trace);
    return cluster.first.place.ordinal;
  }

  end(): void {
    for (const cluster of this.open.splice(0)) this.close(cluster);
  }

  private clusterFor(trace: TraceSummary, run: TraceCluster['run']): TraceCluster {
    const { startMs, endMs } = intervalOf(trace);
    const touches = (cluster: TraceCluster): boolean =>
      cluster.run === run && cluster.startMs <= endMs + TOUCH_MS && cluster.endMs >= startMs - TOUCH_MS;
    const touched = this.open.filter(touches);
    const earliest = touched[0];
    if (earliest) {
      for (const later of touched.slice(1)) {
        absorb(earliest, later);
        this.open.splice(this.open.indexOf(later), 1);
      }
      return earliest;
    }
    const cluster = emptyCluster(run, trace);
    const oldest = this.open.push(cluster) > OPEN_CLUSTERS ? this.open.shift() : undefined;
    if (oldest) this.close(oldest);
    return cluster;
  }

  private close(cluster: TraceCluster): void {
    if (isStall(cluster)) this.stallCount += 1;
    cluster.parts = [];
    this.clusters.add(cluster);
  }
}

const keep = memoized((bytes) => excerpt(decode(bytes), MAX_NAME_LENGTH));

function tally(tallies: Map<string, Tally>, name: string, trace: TraceSummary): void {
  const known = tallies.get(name);
  if (known) {
    known.count += 1;
    if (trace.totalMs > known.slowest.totalMs) known.slowest = trace;
  } else if (tallies.size < MAX_TALLIES || name === OTHERS) {
    tallies.set(name, { count: 1, slowest: trace });
  } else {
    tally(tallies, OTHERS, trace);
  }
}

function traceImportance({ totalMs }: TraceSummary): number {
  return totalMs;
}

function clusterImportance(cluster: TraceCluster): number {
  const lengthMs = cluster.endMs - cluster.startMs;
  return isStall(cluster) ? lengthMs : -1 / (lengthMs + 1);
}
