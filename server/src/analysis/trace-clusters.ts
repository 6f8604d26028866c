// Traces whose intervals touch. A cluster of requests that waited on etcd together is a stall.
import type { Trace } from '../parse/trace';
import type { TraceSubject } from '../parse/trace-subject';
import { coveredMs, mayWaitOnEtcd, waitsOf, type Interval, type Waits } from '../parse/trace-timing';
import type { Place } from '../scan/entry';
import type { Run } from './run';

export interface TraceSummary {
  readonly place: Place;
  readonly endColumn: number;
  readonly name: string;
  /** `Patch nodes` */
  readonly label: string;
  readonly role: TraceSubject['role'];
  readonly client: string | undefined;
  readonly isLeaderElection: boolean;
  readonly totalMs: number;
  readonly webhook: Waits['webhook'];
}

export interface TraceCluster {
  readonly run: Run;
  /** The groups that its records were filed under; more than one once a long trace has bridged two. */
  readonly groupIds: number[];
  /** Its first few traces, in file order. */
  samples: TraceSummary[];
  first: TraceSummary;
  slowest: TraceSummary;
  lastOrdinal: number;
  startMs: number;
  endMs: number;
  traces: number;
  requests: number;
  hasEtcdWait: boolean;
  leaderElections: number;
  readonly clients: Map<string, number>;
  /** Storage and webhook traces whose request has not been seen yet. */
  parts: TraceSummary[];
}

/** Intervals this close together count as touching. */
export const TOUCH_MS = 10;
const MAX_SAMPLES = 4;
const MAX_CLIENTS = 50;
const MAX_PARTS = 64;

export function isStall({ requests, hasEtcdWait }: TraceCluster): boolean {
  return requests >= 2 && hasEtcdWait;
}

/** A trace is written when its operation ends. */
export function intervalOf({ place, totalMs }: TraceSummary): Interval {
  return { startMs: place.timeMs - totalMs, endMs: place.timeMs };
}

export function emptyCluster(run: Run, first: TraceSummary): TraceCluster {
  return {
    run,
    groupIds: [first.place.ordinal],
    samples: [],
    first,
    slowest: first,
    lastOrdinal: first.place.ordinal,
    startMs: Infinity,
    endMs: -Infinity,
    traces: 0,
    requests: 0,
    hasEtcdWait: false,
    leaderElections: 0,
    clients: new Map(),
    parts: [],
  };
}

export function addTrace(cluster: TraceCluster, trace: TraceSummary, block: Trace): void {
  const { startMs, endMs } = intervalOf(trace);
  cluster.startMs = Math.min(cluster.startMs, startMs);
  cluster.endMs = Math.max(cluster.endMs, endMs);
  cluster.lastOrdinal = trace.place.ordinal;
  cluster.traces += 1;
  if (cluster.samples.length < MAX_SAMPLES) cluster.samples.push(trace);
  if (trace.totalMs > cluster.slowest.totalMs) cluster.slowest = trace;
  if (trace.client) countClient(cluster, trace.client, 1);
  const mentionsEtcd = mayWaitOnEtcd(block);
  cluster.hasEtcdWait ||= mentionsEtcd && etcdWaitMs(cluster, trace, block) >= trace.totalMs / 2;

  // A request with its storage trace nested inside has no other.
  const isCounted = trace.role === 'request' && !mentionsEtcd && claimStorageTrace(cluster, trace);
  if (trace.role === 'storage' || (trace.role === 'request' && !isCounted)) cluster.requests += 1;
  if (trace.role === 'request' && trace.isLeaderElection) cluster.leaderElections += 1;
  if (trace.role === 'storage' || trace.role === 'webhook')
    cluster.parts = [...cluster.parts.slice(1 - MAX_PARTS), trace];
}

/** Moves a later cluster into an earlier one. */
export function absorb(cluster: TraceCluster, later: TraceCluster): void {
  cluster.groupIds.push(...later.groupIds);
  cluster.samples = [...cluster.samples, ...later.samples].slice(0, MAX_SAMPLES);
  if (later.slowest.totalMs > cluster.slowest.totalMs) cluster.slowest = later.slowest;
  cluster.startMs = Math.min(cluster.startMs, later.startMs);
  cluster.endMs = Math.max(cluster.endMs, later.endMs);
  cluster.traces += later.traces;
  cluster.requests += later.requests;
  cluster.hasEtcdWait ||= later.hasEtcdWait;
  cluster.leaderElections += later.leaderElections;
  cluster.parts = [...cluster.parts, ...later.parts].slice(-MAX_PARTS);
  for (const [client, count] of later.clients) countClient(cluster, client, count);
}

function countClient({ clients }: TraceCluster, client: string, count: number): void {
  if (clients.size < MAX_CLIENTS || clients.has(client))
    clients.set(client, (clients.get(client) ?? 0) + count);
}

/** Before 1.26, a webhook that a storage operation calls is a trace of its own. */
function etcdWaitMs(cluster: TraceCluster, trace: TraceSummary, block: Trace): number {
  const { etcdMs } = waitsOf(block);
  if (trace.role !== 'storage') return etcdMs;
  const calls = cluster.parts.filter((part) => part.role === 'webhook' && liesWithin(part, trace));
  return etcdMs - coveredMs(calls.map(intervalOf));
}

/** Before 1.26 a request writes its storage trace and then its own: they count once. */
function claimStorageTrace(cluster: TraceCluster, request: TraceSummary): boolean {
  let best: TraceSummary | undefined;
  for (const part of cluster.parts) {
    const isOwn = part.role === 'storage' && liesWithin(part, request);
    if (isOwn && (!best || part.totalMs > best.totalMs)) best = part;
  }
  if (!best) return false;
  cluster.parts = cluster.parts.filter((part) => part !== best);
  return true;
}

function liesWithin(inner: TraceSummary, outer: TraceSummary): boolean {
  const [a, b] = [intervalOf(inner), intervalOf(outer)];
  return a.startMs >= b.startMs - TOUCH_MS && a.endMs <= b.endMs + TOUCH_MS;
}
