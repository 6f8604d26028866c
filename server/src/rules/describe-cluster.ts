// Puts slow traces into words. The log shows that requests waited on etcd, never why.
import { isStall, type TraceCluster, type TraceSummary } from '../analysis/trace-clusters';
import { countOf, formatCount, joinParts, listOf } from '../words/phrases';
import { formatDuration, formatTimeOfDay, SECOND_MS } from '../words/time';
import { slowRequest } from './catalogue/slow-request';
import { storageStall } from './catalogue/storage-stall';
import type { Finding } from './finding';

/** They stand above the trace's own hover, and Find References lists them all. */
const MAX_RELATED = 3;

export function describeCluster(cluster: TraceCluster, isExcerpt: boolean): Finding {
  const { run, first, startMs, endMs, traces, groupIds, samples } = cluster;
  const rule = isStall(cluster) ? storageStall : slowRequest;
  const { title, message } = rule === storageStall ? describeStall(cluster) : describeSlowness(cluster);
  return {
    rule,
    severity: rule.severity,
    title,
    message: isExcerpt ? `${message} Only the traces shown here are counted.` : message,
    run,
    place: first.place,
    endColumn: first.endColumn,
    startMs,
    endMs,
    records: traces,
    errorRecords: 0,
    groupIds,
    related: samples
      .slice(1, 1 + MAX_RELATED)
      .map((trace) => ({ place: trace.place, note: describeTrace(trace) })),
    weight: (traces * (endMs - startMs)) / SECOND_MS,
  };
}

/** `Patch nodes from kubelet, 780 ms` */
export function describeTrace(trace: TraceSummary): string {
  return `${nameTrace(trace)}, ${formatDuration(trace.totalMs)}`;
}

export function nameTrace({ label, client }: TraceSummary): string {
  return joinParts([label, client], ' from ');
}

export function clientsOf({ clients }: TraceCluster): string[] {
  return [...clients.keys()].sort((a, b) => (clients.get(b) ?? 0) - (clients.get(a) ?? 0));
}

export function titleOfStall({ startMs, endMs, requests }: TraceCluster): string {
  return `Storage stall of ${formatDuration(endMs - startMs)}, ${countOf(requests, 'request')}`;
}

type Wording = Pick<Finding, 'title' | 'message'>;

function describeStall(cluster: TraceCluster): Wording {
  const { startMs, endMs, requests, leaderElections, slowest } = cluster;
  const length = formatDuration(endMs - startMs);
  const clients = clientsOf(cluster);
  return {
    title: titleOfStall(cluster),
    message: joinParts([
      `Storage stalled for ${length} from ${formatTimeOfDay(startMs)}: ${countOf(requests, 'request')} were slow together, waiting on etcd.`,
      `Slowest: ${describeTrace(slowest)}.`,
      clients.length > 1 && `Clients: ${listOf(clients, 4)}.`,
      leaderElections > 0
        ? `${formatCount(leaderElections)} of them ${leaderElections === 1 ? 'was for a leader-election lease' : 'were for leader-election leases'}.`
        : 'No leader-election lease is among them.',
    ]),
  };
}

function describeSlowness({ slowest, samples, requests, hasEtcdWait, startMs }: TraceCluster): Wording {
  const kind = slowest.role === 'other' ? 'operation' : 'request';
  const webhook = slowest.webhook ?? samples.find((trace) => trace.webhook)?.webhook;
  const etcd = hasEtcdWait ? 'At least half of that was spent waiting on etcd.' : undefined;
  return {
    title: `Slow ${kind}: ${slowest.label}, ${formatDuration(slowest.totalMs)}`,
    message: joinParts([
      `Slow ${kind} at ${formatTimeOfDay(startMs)}: ${nameTrace(slowest)} took ${formatDuration(slowest.totalMs)}.`,
      webhook && `A call to webhook ${webhook.name} took ${formatDuration(webhook.durationMs)}.`,
      !webhook && etcd,
      requests > 1 &&
        `${countOf(requests, 'request')} were slow together, but no trace shows a wait on etcd.`,
    ]),
  };
}
