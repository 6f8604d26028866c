// The faults that no one record states: slow traces, patterns of requests, and a process that vanished.
import { countBy, slowestMsOf, type RequestEpisode } from '../../analysis/request-episodes';
import type { EpisodeKind } from '../../analysis/request-patterns';
import { endingOf, type Run } from '../../analysis/run';
import { isStall, type TraceCluster } from '../../analysis/trace-clusters';
import { countWhile } from '../../store/table';
import { slowRequest } from '../catalogue/etcd/slow-request';
import { storageStall } from '../catalogue/etcd/storage-stall';
import { abruptEnd } from '../catalogue/process/abrupt-end';
import { clientFlood } from '../catalogue/requests/client-flood';
import { evictionBlocked } from '../catalogue/requests/eviction-blocked';
import { requestsFailing } from '../catalogue/requests/requests-failing';
import { requestsThrottled } from '../catalogue/requests/requests-throttled';
import { slowListRepeats } from '../catalogue/requests/slow-list-repeats';
import { witnessAt, type Witness } from '../fault';
import type { Rule } from '../rule';

export interface Traffic {
  readonly run: Run;
  readonly clusters: readonly TraceCluster[];
  readonly episodes: readonly RequestEpisode[];
}

const RULES: Record<EpisodeKind, Rule> = {
  flood: clientFlood,
  throttled: requestsThrottled,
  eviction: evictionBlocked,
  failed: requestsFailing,
  'slow-list': slowListRepeats,
};
const MAX_SUBJECTS = 20;

export function witnessesOfTraffic(all: readonly Traffic[], isExcerpt: boolean): Witness[] {
  // API servers share their etcd, so any run's stall counts.
  const stalls = all.flatMap(({ clusters }) => clusters.filter(isStall)).sort((a, b) => a.endMs - b.endMs);
  return all.flatMap(({ run, clusters, episodes }) => [
    ...clusters.map((cluster) => ofTraces(run, cluster)),
    ...episodes.map((episode) => ofRequests(run, episode, stalls)),
    ...(isExcerpt ? [] : ofAbruptEnd(run)),
  ]);
}

/** The one with the most requests is first. */
export function clientsOf(episode: RequestEpisode): [client: string, count: number][] {
  return countBy(episode, ({ client }) => client ?? '(no user agent)');
}

function ofTraces(run: Run, cluster: TraceCluster): Witness {
  const { first, startMs, endMs, traces, slowest } = cluster;
  const rule = isStall(cluster) ? storageStall : slowRequest;
  return witnessAt(rule, first.place, '', {
    key: rule === storageStall ? rule.id : `${rule.id}/${slowest.fact.label}`,
    run,
    endColumn: first.fact.endColumn,
    startMs,
    endMs,
    ordinals: traces.map(({ place }) => place.ordinal),
    records: traces.length,
    detail: { kind: 'traces', cluster },
  });
}

function ofRequests(run: Run, episode: RequestEpisode, stalls: readonly TraceCluster[]): Witness {
  const { kind, first, last, startMs, endMs, ordinals } = episode;
  const clients = clientsOf(episode).slice(0, MAX_SUBJECTS);
  const resource = kind === 'slow-list' ? [countBy(episode, (one) => one.resource)[0]?.[0]] : [];
  return witnessAt(RULES[kind], first, '', {
    key: [RULES[kind].id, clients[0]?.[0], ...resource].join('/'),
    mentions: clients.map(([name]) => ({ kind: 'Client', namespace: undefined, name })),
    run,
    last,
    startMs,
    endMs,
    longestGapMs: (endMs - startMs) / (ordinals.length - 1),
    ordinals,
    records: ordinals.length,
    detail: {
      kind: 'requests',
      episode,
      stall: kind === 'eviction' ? undefined : stallDuring(episode, stalls),
    },
  });
}

/** A request is logged when it ends. The stalls are in the order of their ends. */
function stallDuring(episode: RequestEpisode, stalls: readonly TraceCluster[]): TraceCluster | undefined {
  const startMs = episode.startMs - slowestMsOf(episode);
  const stall = stalls[countWhile(stalls.length, (index) => (stalls[index]?.endMs ?? 0) < startMs)];
  return stall && stall.startMs <= episode.endMs ? stall : undefined;
}

/** Only the API server dependably logs its shutdown. */
function ofAbruptEnd(run: Run): Witness[] {
  const { successor } = run;
  if (!successor || run.component !== 'kube-apiserver' || endingOf(run) !== 'abrupt') return [];
  return [
    witnessAt(abruptEnd, successor, '', { run, ordinals: [], isDeath: true, detail: { kind: 'restart' } }),
  ];
}
