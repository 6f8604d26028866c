// One Event may stand in a document, in a table and under a description. Only the document names it.
import { group, max, min } from 'd3-array';
import type { Event } from '../../objects/kinds/event';
import { resourceOf } from '../../objects/kinds/names';
import { MINUTE_MS } from '../../text/time';
import type { Known } from './inventory';
import { bestFirst, merge, type Seen } from './merge';

/** Of the Events with the same words about one object, how many a view without a name is compared with. */
const MAX_CANDIDATES = 20;
/** Ages are rounded, and the views of one capture are taken one after another. */
const MAX_SKEW_MS = 2 * MINUTE_MS;

export function distinctEvents(views: readonly Seen<Event>[]): Known<Event>[] {
  return [...group(views, ({ object }) => wordsOf(object)).values()]
    .flatMap(splitIntoEvents)
    .map(joined)
    .sort((a, b) => a.place.ordinal - b.place.ordinal);
}

/** `nowMs` is when its view was taken. */
export function withTimes(event: Event, nowMs: number | undefined): Event {
  const { firstAgeMs, lastAgeMs } = event;
  if (nowMs === undefined || lastAgeMs === undefined) return event;
  return { ...event, firstMs: nowMs - (firstAgeMs ?? lastAgeMs), lastMs: nowMs - lastAgeMs };
}

/** A table may cut a message at its first line break, and a paste may change its spaces. */
function wordsOf({ about, type, reason, message }: Event): string {
  const opening = message
    .split('\n', 1)[0]
    ?.replace(/\.\.\.$/, '')
    .replace(/\s+/g, ' ')
    .trim();
  return [resourceOf(about.kind), about.namespace, about.name, type, reason, opening].join('\0');
}

function splitIntoEvents(views: readonly Seen<Event>[]): [Seen<Event>, ...Seen<Event>[]][] {
  const events: [Seen<Event>, ...Seen<Event>[]][] = [];
  const byName = new Map<string, Seen<Event>[]>();
  for (const view of bestFirst(views)) {
    const { name } = view.object;
    const same = name
      ? byName.get(name)
      : events.slice(-MAX_CANDIDATES).find(([best]) => mayBeSame(best.object, view.object));
    if (same) same.push(view);
    else byName.set(name, events[events.push([view]) - 1] ?? []);
  }
  return events;
}

function mayBeSame(a: Event, b: Event): boolean {
  const agree = (one: string | undefined, other: string | undefined): boolean =>
    !one || !other || one === other;
  const isWhole = a.view === b.view;
  return (
    agree(a.about.container, b.about.container) &&
    agree(a.about.uid, b.about.uid) &&
    !isLongBefore(a, b) &&
    !isLongBefore(b, a) &&
    (!isWhole || a.message === b.message)
  );
}

/** A workload that is deployed again has the same name, and Events with the same words. */
function isLongBefore({ lastMs = NaN }: Event, { firstMs = NaN }: Event): boolean {
  return firstMs - lastMs > MAX_SKEW_MS;
}

function joined([best, ...others]: readonly [Seen<Event>, ...Seen<Event>[]]): Known<Event> {
  const all = [best, ...others].map(({ object }) => object);
  // A time that is stated outweighs one that was worked out from an age.
  const timed = all.filter(({ view }) => (view === 'document') === (best.object.view === 'document'));
  return {
    object: {
      ...merge(best.object, all.slice(1)),
      count: max(all, ({ count }) => count),
      firstMs: min(timed, ({ firstMs }) => firstMs),
      lastMs: max(timed, ({ lastMs }) => lastMs),
      firstAgeMs: max(all, ({ firstAgeMs }) => firstAgeMs),
      lastAgeMs: min(all, ({ lastAgeMs }) => lastAgeMs),
    },
    place: best.place,
    places: [best, ...others].map(({ place }) => place),
  };
}
