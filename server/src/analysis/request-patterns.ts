// What makes requests worth a finding. The limits are meant to lie above anything that a healthy cluster does.
import { isBlockedEviction, isTurnedAway, type ServedRequest } from '../facts/served-requests';
import { MINUTE_MS, SECOND_MS } from '../text/time';

export type EpisodeKind = 'flood' | 'throttled' | 'eviction' | 'failed' | 'slow-list';

export interface Measures {
  readonly count: number;
  readonly durationMs: number;
  /** The average count of each verb and resource among them. */
  readonly repeats: number;
  /** Of all the requests in its time, and of those with its key. */
  readonly shareOfAll: number;
  readonly shareOfKey: number;
}

export interface Pattern {
  readonly kind: EpisodeKind;
  /** Requests are followed apart for each key, and not at all without one. */
  readonly keyOf: (request: ServedRequest) => string | undefined;
  readonly matches?: (request: ServedRequest) => boolean;
  /** An episode lasts while this many come within this time. */
  readonly density: readonly [count: number, withinMs: number];
  readonly matters: (measures: Measures) => boolean;
  /** A server that starts or stops is slow and turns requests away. */
  readonly onlyWhileServing?: boolean;
}

const WINDOW_MS = 10 * SECOND_MS;
const SLOW_LIST_MS = SECOND_MS;
/** One name stands for every node or controller, and each lists all that it needs when it starts. */
const CLUSTERS_OWN =
  /^(?:kube-(?:apiserver|controller-manager|scheduler|proxy)|kubelet|cloud-controller-manager|hyperkube|kubelite|k3s|rke2)$/;

const isOwn = ({ client = '' }: ServedRequest): boolean => CLUSTERS_OWN.test(client);

/** An install or a backup asks for many different things, and a flood for the same again and again. */
const isFlood = ({ repeats, shareOfAll }: Measures): boolean => repeats >= 75 && shareOfAll >= 0.25;
const isBurst = ({ count }: Measures): boolean => count >= 20;

/** Of two floods of one client at one time, the earlier pattern's is kept. */
export const PATTERNS: readonly Pattern[] = [
  {
    kind: 'flood',
    keyOf: (request) => (isOwn(request) ? undefined : (request.client ?? '')),
    density: [200, WINDOW_MS],
    matters: (one) => isFlood(one) && one.count >= 1000 && one.durationMs >= 30 * SECOND_MS,
  },
  {
    kind: 'flood',
    keyOf: (request) => (request.isList && !isOwn(request) ? (request.client ?? '') : undefined),
    density: [50, WINDOW_MS],
    matters: (one) => isFlood(one) && one.count >= 300,
  },
  {
    kind: 'flood',
    keyOf: (request) => (request.isList && isOwn(request) ? request.client : undefined),
    density: [500, WINDOW_MS],
    matters: (one) => isFlood(one) && one.durationMs >= 2 * MINUTE_MS,
  },
  {
    kind: 'throttled',
    // A watch gets 429 while its cache fills, as after each new CRD.
    keyOf: (one) => (one.status === 429 && isTurnedAway(one) && one.latencyMs !== undefined ? '' : undefined),
    density: [10, WINDOW_MS],
    matters: isBurst,
    onlyWhileServing: true,
  },
  {
    kind: 'eviction',
    // A drain tries again every five seconds, and a budget that lets pods go one by one refuses a few times.
    keyOf: (request) => (isBlockedEviction(request) ? '' : undefined),
    density: [3, MINUTE_MS],
    matters: isBurst,
  },
  {
    kind: 'failed',
    keyOf: (request) => (isTurnedAway(request) && request.status !== 429 ? '' : undefined),
    density: [10, WINDOW_MS],
    matters: isBurst,
    onlyWhileServing: true,
  },
  {
    kind: 'slow-list',
    keyOf: ({ isList, client, resource, status }) =>
      isList && status === 200 ? `${client}/${resource}` : undefined,
    matches: ({ latencyMs = 0 }) => latencyMs >= SLOW_LIST_MS,
    density: [3, 11 * MINUTE_MS],
    // Lists that are slow together, or among many fast ones, were only held up.
    matters: ({ durationMs, shareOfKey }) => durationMs >= WINDOW_MS && shareOfKey >= 0.5,
    onlyWhileServing: true,
  },
];
