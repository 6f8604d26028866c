// Puts slow traces into words. The log shows that requests waited on etcd, never why.
import { clientsOf, countLeaderElections, isStall, type TraceCluster } from '../../analysis/trace-clusters';
import type { TraceFact } from '../../facts/traces';
import { capitalise, countOf, formatCount, joinParts, listOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import type { Description, Phrasing } from './phrasing';
import { withReason } from './title';

/** They stand above the trace's own hover, and Find References lists them all. */
const MAX_RELATED = 3;

export function describeTraces(cluster: TraceCluster, say: Phrasing): Description {
  const { message, ...words } = isStall(cluster)
    ? describeStall(cluster, say)
    : describeSlowness(cluster, say);
  return {
    ...words,
    message: say.cluster.isExcerpt ? `${message} Only the traces shown here are counted.` : message,
    related: cluster.traces
      .slice(1, 1 + MAX_RELATED)
      .map(({ place, fact }) => ({ place, note: describeTrace(fact) })),
  };
}

/** `Patch nodes from kubelet, 780 ms` */
export function describeTrace(trace: TraceFact): string {
  return `${nameTrace(trace)}, ${formatDuration(trace.totalMs)}`;
}

export function nameTrace({ label, client }: TraceFact): string {
  return joinParts([label, client], ' from ');
}

export function titleOfStall({ startMs, endMs, requests }: TraceCluster): string {
  return `Storage stalled for ${formatDuration(endMs - startMs)}, holding up ${countOf(requests, 'request')}`;
}

function describeStall(cluster: TraceCluster, say: Phrasing): Omit<Description, 'related'> {
  const { startMs, endMs, requests, slowest } = cluster;
  const length = formatDuration(endMs - startMs);
  const clients = clientsOf(cluster);
  const leaderElections = countLeaderElections(cluster);
  return {
    title: titleOfStall(cluster),
    insight: `Requests waited on etcd${leaderElections > 0 ? `; ${describeLeases(leaderElections)}` : ''}.`,
    message: joinParts([
      `Storage stalled for ${length} from ${say.time(startMs)}: ${countOf(requests, 'request')} were slow together, waiting on etcd.`,
      `Slowest: ${describeTrace(slowest.fact)}.`,
      clients.length > 1 && `Clients: ${listOf(clients, 4)}.`,
      leaderElections > 0 ? `${describeLeases(leaderElections)}.` : 'No leader-election lease is among them.',
    ]),
  };
}

function describeLeases(count: number): string {
  return `${formatCount(count)} of them ${count === 1 ? 'was for a leader-election lease' : 'were for leader-election leases'}`;
}

function describeSlowness(cluster: TraceCluster, say: Phrasing): Omit<Description, 'related'> {
  const { traces, requests, hasEtcdWait, startMs } = cluster;
  const slowest = cluster.slowest.fact;
  const kind = slowest.role === 'other' ? 'operation' : 'request';
  const webhook =
    slowest.webhook ?? traces.slice(0, 1 + MAX_RELATED).find(({ fact }) => fact.webhook)?.fact.webhook;
  return {
    title: withReason(`${capitalise(kind)} "${slowest.label}" took ${formatDuration(slowest.totalMs)}`),
    message: joinParts([
      `Slow ${kind} at ${say.time(startMs)}: ${nameTrace(slowest)} took ${formatDuration(slowest.totalMs)}.`,
      webhook && `A call to webhook ${webhook.name} took ${formatDuration(webhook.durationMs)}.`,
      !webhook && hasEtcdWait && 'At least half of that was spent waiting on etcd.',
      requests > 1 &&
        `${countOf(requests, 'request')} were slow together, but no trace shows a wait on etcd.`,
    ]),
  };
}
