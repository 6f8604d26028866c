// Stretches of one server's requests that follow a pattern: a flood, a burst of failures, a slow list that repeats.
import { descending, max, rollups, sum } from 'd3-array';
import type { ServedRequest } from '../facts/served-requests';
import type { Interval } from '../facts/syntax/trace-timing';
import type { FactRow, Place } from '../store/table';
import { MINUTE_MS } from '../text/time';
import { PATTERNS, type EpisodeKind, type Pattern } from './request-patterns';
import { isStartingAt, type Run } from './run';

export interface RequestEpisode extends Interval {
  readonly kind: EpisodeKind;
  readonly first: Place;
  readonly last: Place;
  readonly ordinals: readonly number[];
  /** How often each fact is among its requests. */
  readonly counts: ReadonlyMap<ServedRequest, number>;
  readonly shareOfAll: number;
}

interface Sighting extends FactRow<ServedRequest> {
  /** How many requests have been seen up to it: of any kind, and with its key. */
  readonly ofAll: number;
  readonly ofKey: number;
}

interface Draft {
  readonly first: Sighting;
  last: Sighting;
  readonly ordinals: number[];
  readonly counts: Map<ServedRequest, number>;
}

/** The requests of one pattern and key. */
class Track {
  private seen = 0;
  private matched = 0;
  private taken = 0;
  /** The latest that matched, in a ring. */
  private readonly recent: Sighting[] = [];
  private draft: Draft | undefined;

  constructor(
    readonly pattern: Pattern,
    private readonly found: RequestEpisode[],
  ) {}

  add({ place, fact }: FactRow<ServedRequest>, ofAll: number): void {
    const { recent, pattern } = this;
    const [count, withinMs] = pattern.density;
    this.seen += 1;
    if (pattern.matches?.(fact) === false) return;
    recent[this.matched++ % count] = { place, fact, ofAll, ofKey: this.seen };
    const oldest = recent[this.matched % count];
    if (!oldest || !(Math.abs(place.timeMs - oldest.place.timeMs) <= withinMs)) return;
    for (this.taken = Math.max(this.taken, this.matched - count); this.taken < this.matched; this.taken += 1)
      this.take(recent[this.taken % count] ?? oldest);
  }

  end(): void {
    const { draft, pattern } = this;
    this.draft = undefined;
    if (!draft) return;
    const { first, last, ordinals, counts } = draft;
    const [count, startMs, endMs] = [ordinals.length, first.place.timeMs, last.place.timeMs];
    const shareOfAll = count / (last.ofAll - first.ofAll + 1);
    const shareOfKey = count / (last.ofKey - first.ofKey + 1);
    const repeats = count / countBy({ counts }, ({ verb, resource }) => `${verb} ${resource}`).length;
    if (!pattern.matters({ count, durationMs: endMs - startMs, repeats, shareOfAll, shareOfKey })) return;
    const { kind } = pattern;
    this.found.push({
      kind,
      first: first.place,
      last: last.place,
      startMs,
      endMs,
      ordinals,
      counts,
      shareOfAll,
    });
  }

  private take(sighting: Sighting): void {
    const { place, fact } = sighting;
    const gapMs = Math.abs(place.timeMs - (this.draft?.last.place.timeMs ?? NaN));
    if (gapMs > Math.max(MINUTE_MS, this.pattern.density[1])) this.end();
    const draft = (this.draft ??= {
      first: sighting,
      last: sighting,
      ordinals: [],
      counts: new Map<ServedRequest, number>(),
    });
    draft.last = sighting;
    draft.ordinals.push(place.ordinal);
    draft.counts.set(fact, (draft.counts.get(fact) ?? 0) + 1);
  }
}

/** Of one run, from its requests in file order. */
export function findRequestEpisodes(run: Run, rows: Iterable<FactRow<ServedRequest>>): RequestEpisode[] {
  const byPattern = PATTERNS.map((pattern) => ({
    pattern,
    tracks: new Map<string, Track>(),
    found: new Array<RequestEpisode>(),
  }));
  const tracksOf = (fact: ServedRequest): Track[] => {
    const own: Track[] = [];
    for (const { pattern, tracks, found } of byPattern) {
      const key = pattern.keyOf(fact);
      if (key === undefined) continue;
      const track = tracks.get(key) ?? new Track(pattern, found);
      tracks.set(key, track);
      own.push(track);
    }
    return own;
  };

  const byFact = new Map<ServedRequest, Track[]>();
  let seen = 0;
  for (const row of rows) {
    seen += 1;
    if (row.fact.resource === undefined) continue;
    let tracks = byFact.get(row.fact);
    if (!tracks) byFact.set(row.fact, (tracks = tracksOf(row.fact)));
    for (const track of tracks)
      if (!track.pattern.onlyWhileServing || isServing(run, row.place)) track.add(row, seen);
  }
  for (const { tracks } of byPattern) for (const track of tracks.values()) track.end();
  return withoutDoubleFloods(byPattern.flatMap(({ found }) => found));
}

/** The most frequent first. */
export function countBy<Key extends string | number | undefined>(
  { counts }: Pick<RequestEpisode, 'counts'>,
  keyOf: (request: ServedRequest) => Key,
): [key: Key, count: number][] {
  return rollups(
    counts,
    (alike) => sum(alike, ([, count]) => count),
    ([request]) => keyOf(request),
  ).sort((a, b) => descending(a[1], b[1]));
}

export function slowestMsOf({ counts }: RequestEpisode): number {
  return max(counts.keys(), ({ latencyMs }) => latencyMs) ?? 0;
}

function isServing(run: Run, { ordinal, timeMs }: Place): boolean {
  const isStarting = isStartingAt(run, ordinal) || (run.hasStartup && timeMs <= run.startupEndMs);
  return !isStarting && ordinal < (run.shutdown?.ordinal ?? Infinity);
}

function withoutDoubleFloods(episodes: readonly RequestEpisode[]): RequestEpisode[] {
  const floodsByClient = new Map<string | undefined, RequestEpisode[]>();
  return episodes.filter((episode) => {
    if (episode.kind !== 'flood') return true;
    const [{ client } = {}] = episode.counts.keys();
    const earlier = floodsByClient.get(client) ?? [];
    const { first, last } = episode;
    if (earlier.some((other) => other.first.ordinal <= last.ordinal && first.ordinal <= other.last.ordinal))
      return false;
    earlier.push(episode);
    floodsByClient.set(client, earlier);
    return true;
  });
}
