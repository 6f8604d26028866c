// Puts the days of all logs on one axis, each by its zone.
import { group } from 'd3-array';
import type { Provenance } from '../../facts/provenance';
import type { Day } from '../../scan/time/clocks';
import { dateDays, type Calendar } from '../calendar';
import { zoneAgreedBy, type Mention } from './mentions';

/** A day of one file, numbered among the days of all. */
export interface PlacedDay extends Day {
  readonly path: string;
  /** Of its section, or else of its file. */
  readonly provenance: Provenance;
  /** Otherwise it is an object's or a CI job's, whose clock is no node's. */
  readonly isLog: boolean;
}

export interface TimeAxis extends Calendar {
  /** How far the axis is ahead of UTC. Only one plain log keeps its own zone, so that a time can be found in its text. */
  readonly zoneMs: number;
  /** By day, where it is known. */
  readonly zonesMs: readonly (number | undefined)[];
  /** Where each day begins on the axis. `midnightsMs` is by its own clock. */
  readonly dayStartsMs: readonly number[];
}

const JOURNAL_HOST = /(?:^| )(\S+) (?:\S+\[\d+\]|kernel)(?:\n|$)/;

export function timeAxisOf(days: readonly PlacedDay[], mentions: readonly Mention[] = []): TimeAxis {
  const calendar = dateDays(days);
  const zonesMs = days.map(({ zoneMs }) => zoneMs);
  const lend = (borrowers: readonly PlacedDay[], zoneOf: (day: PlacedDay) => number | undefined): void => {
    for (const day of borrowers) zonesMs[day.index] ??= zoneOf(day);
  };
  const byClock = [...group(days, clockOf).values()];
  const statedOn = (lenders: readonly PlacedDay[]): ((day: PlacedDay) => number | undefined) =>
    zoneAmong(lenders, calendar);

  // A stream's other days, then the other programs of its container or its node.
  for (const own of group(days, ({ path, stream }) => `${path} ${stream}`).values()) lend(own, statedOn(own));
  for (const own of byClock) lend(own, statedOn(own));

  const ofContainers = group(
    days.filter(({ wrapperZoneMs }) => wrapperZoneMs),
    ({ provenance }) => provenance.node,
  );
  for (const own of byClock) {
    const [first] = own;
    if (!first || isOfContainer(first) || !first.isLog) continue;
    const lenders = ofContainers.get(nodeOf(first)) ?? ofContainers.get(undefined) ?? [];
    const [only, another] = new Set(lenders.map(({ wrapperZoneMs }) => wrapperZoneMs));
    if (another === undefined) lend(own, () => only);
  }

  for (const [own, zoneMs] of zonesBySharedEvents(byClock, mentions, zonesMs, calendar))
    lend(own, () => zoneMs);

  const isPlain = days.every(({ path, section }) => path === days[0]?.path && !section);
  const zoneMs = (isPlain && zonesMs.find((known) => known !== undefined)) || 0;
  const dayStartsMs = calendar.midnightsMs.map((ms, at) => ms + zoneMs - (zonesMs[at] ?? zoneMs));
  return { ...calendar, zoneMs, zonesMs, dayStartsMs };
}

/** The programs of one node share its clock. A container has its own, as has each pod of a merged log. */
function clockOf(day: PlacedDay): string {
  const { provenance, path, section = '', stream, isLog } = day;
  const { node, namespace, pod, container } = provenance;
  if (!isLog) return `file ${path}`;
  if (isOfContainer(day)) return `container ${node} ${namespace} ${pod} ${container}`;
  const host = nodeOf(day);
  return host ? `node ${host}` : `stream ${path} ${section} ${stream.split('\n', 1)[0]}`;
}

function isOfContainer({ provenance: { pod, container } }: PlacedDay): boolean {
  return (pod ?? container) !== undefined;
}

function nodeOf({ provenance, stream }: PlacedDay): string | undefined {
  return provenance.node ?? JOURNAL_HOST.exec(stream)?.[1];
}

/**
 * The zone that some days state, for another of the same clock: that of its own date, for daylight saving, or else the latest.
 * Many loggers write UTC whatever the clock's zone, so an offset outranks it.
 */
function zoneAmong(days: readonly Day[], { midnightsMs }: Calendar): (day: Day) => number | undefined {
  const offset = days.filter(({ zoneMs }) => zoneMs);
  const stated = offset.length > 0 ? offset : days.filter(({ zoneMs }) => zoneMs === 0);
  const byDate = new Map(stated.map(({ index, zoneMs }) => [midnightsMs[index], zoneMs]));
  return ({ index }) => byDate.get(midnightsMs[index]) ?? stated.at(-1)?.zoneMs;
}

function zonesBySharedEvents(
  byClock: readonly (readonly PlacedDay[])[],
  mentions: readonly Mention[],
  zonesMs: readonly (number | undefined)[],
  { midnightsMs }: Calendar,
): [days: readonly PlacedDay[], zoneMs: number | undefined][] {
  const readingMs = ({ dayIndex, timeOfDayMs }: Mention): number =>
    (midnightsMs[dayIndex] ?? NaN) + timeOfDayMs;
  const firstInUtc = new Map<string, number>();
  for (const mention of mentions) {
    const utcMs = readingMs(mention) - (zonesMs[mention.dayIndex] ?? NaN);
    if (utcMs < (firstInUtc.get(mention.id) ?? Infinity)) firstInUtc.set(mention.id, utcMs);
  }
  const byDay = group(
    mentions.filter(({ id }) => firstInUtc.has(id)),
    ({ dayIndex }) => dayIndex,
  );
  return byClock.map((own) => {
    const shared = own.flatMap(({ index }) => (zonesMs[index] === undefined && byDay.get(index)) || []);
    return [own, zoneAgreedBy(shared.map((one) => readingMs(one) - (firstInUtc.get(one.id) ?? NaN)))];
  });
}
