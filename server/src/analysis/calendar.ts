// Dates each stream's days, and puts all the streams on one axis. Nothing depends on today's date or the
// machine's zone: a log's own clock is read as UTC.
import { group, least } from 'd3-array';
import type { Day } from '../scan/time/clocks';
import { DAY_MS, formatTimeOfDay } from '../text/time';

export interface Calendar {
  /** Added to a `timeMs`, gives a UTC instant that reads as the log's clock does. */
  readonly originMs: number;
  /** The `timeMs` at which each day begins. */
  readonly midnightsMs: readonly number[];
  readonly hasYear: boolean;
  /** The midnights of streams whose year is unknown, though another stream's is known. */
  readonly undatedMs: ReadonlySet<number>;
}

type MonthOfYear = { readonly year: number; readonly month: number };

/** Stand-ins for date arithmetic where no stream gives a year. */
const COMMON_YEAR = 2002;
const LEAP_YEAR = 2004;
/** A stream without a year borrows that of another which was written about then. */
const MAX_BORROWING_MS = 31 * DAY_MS;

export function dateDays(days: readonly Day[]): Calendar {
  const instants = new Array<number>(days.length).fill(NaN);
  const place = (own: readonly Day[], years: readonly number[]): void =>
    own.forEach((day, index) => (instants[day.index] = instantOf(years[index] ?? NaN, day)));

  const yearless: Day[][] = [];
  for (const own of group(days, ({ stream }) => stream).values()) {
    const years = statedYears(own);
    if (years) place(own, years);
    else yearless.push(own);
  }

  const firstDated = instants.find(Number.isFinite);
  let latest = firstDated ?? instantOf(standInYear(days), days[0]);
  const references = instants.map((instant) => (latest = Number.isNaN(instant) ? latest : instant));
  const undated: Day[] = [];
  for (const own of yearless) {
    const reference = references[own[0]?.index ?? 0] ?? NaN;
    place(own, yearsFrom(own, 0, yearNearest(reference, own[0])));
    const isNear = ({ index }: Day): boolean =>
      Math.abs((instants[index] ?? NaN) - reference) <= MAX_BORROWING_MS;
    if (!own.some(isNear)) undated.push(...own);
  }

  const [originMs = 0] = instants;
  const midnightsMs = instants.map((instant) => instant - originMs);
  const undatedMs = new Set(undated.map(({ index }) => midnightsMs[index] ?? NaN));
  return { originMs, midnightsMs, hasYear: firstDated !== undefined, undatedMs };
}

/** `2026-07-29 15:44:41.516`, without the year where the log gives none. */
export function formatDateTime(calendar: Calendar, timeMs: number): string | null {
  if (!Number.isFinite(timeMs)) return null;
  const midnightMs = Math.floor(timeMs / DAY_MS) * DAY_MS;
  const date = new Date(calendar.originMs + midnightMs).toISOString().slice(0, 10);
  const hasYear = calendar.hasYear && !calendar.undatedMs.has(midnightMs);
  return `${hasYear ? date : date.slice(5)} ${formatTimeOfDay(timeMs)}`;
}

/** The midnight of a date, taken in the year that lies nearest to the log if none is given. */
export function midnightOf(
  { originMs, midnightsMs, hasYear }: Calendar,
  year: number | undefined,
  month: number,
  dayOfMonth: number,
): number {
  const date = { month, dayOfMonth };
  if (hasYear && year !== undefined) return instantOf(year, date) - originMs;
  const nearestTo = (timeMs: number): number =>
    instantOf(yearNearest(originMs + timeMs, date), date) - originMs;
  return midnightsMs.find((midnightMs) => nearestTo(midnightMs) === midnightMs) ?? nearestTo(0);
}

/** A header's or a trace's own date outranks a wrapper's, which may be the time of an export. */
function statedYears(days: readonly Day[]): number[] | undefined {
  const stated = days.findIndex(({ year }) => year !== undefined);
  const anchor = stated >= 0 ? stated : days.findIndex(({ likelyYear }) => likelyYear !== undefined);
  const year = days[anchor]?.year ?? days[anchor]?.likelyYear;
  return year === undefined ? undefined : yearsFrom(days, anchor, year);
}

/** The year of each day, given that of one. */
function yearsFrom(days: readonly Day[], anchor: number, anchorYear: number): number[] {
  const follow = (firstYear: number, some: readonly Day[]): number[] => {
    let previous = { year: firstYear, month: days[0]?.month ?? 0 };
    return some.map(({ month, dayOfMonth, year }, index) => {
      // A day's first trace dates the records before it too.
      const next = some[index + 1];
      const later = next?.month === month && next.dayOfMonth === dayOfMonth ? next.year : undefined;
      previous = { year: year ?? later ?? yearAfter(previous, month), month };
      return previous.year;
    });
  };
  const upToAnchor = days.slice(0, anchor + 1).map((day) => ({ ...day, year: undefined }));
  return follow(anchorYear - (follow(0, upToAnchor).at(-1) ?? 0), days);
}

/** Logs run forwards, except for a small step back across New Year. */
function yearAfter(previous: MonthOfYear, month: number): number {
  if (previous.month - month > 6) return previous.year + 1;
  return previous.month === 1 && month === 12 ? previous.year - 1 : previous.year;
}

function yearNearest(instant: number, day: Pick<Day, 'month' | 'dayOfMonth'> | undefined): number {
  const year = new Date(instant).getUTCFullYear();
  return least([year, year - 1, year + 1], (other) => Math.abs(instantOf(other, day) - instant)) ?? year;
}

/** 28 February is followed by 1 March, unless the log has a record on the 29th. */
function standInYear(days: readonly Day[]): number {
  const hasLeapDay = days.some(({ month, dayOfMonth }) => month === 2 && dayOfMonth === 29);
  return hasLeapDay ? LEAP_YEAR - yearAfter({ year: 0, month: days[0]?.month ?? 0 }, 2) : COMMON_YEAR;
}

function instantOf(year: number, day: Pick<Day, 'month' | 'dayOfMonth'> | undefined): number {
  return Date.UTC(year, (day?.month ?? 1) - 1, day?.dayOfMonth ?? 1);
}
