// Headers have no year and no zone. A `timeMs` counts from the midnight before the log's first record,
// on the log's own clock, so nothing depends on today's date or on the machine's zone.
import { DAY_MS, formatTimeOfDay, twoDigits } from '../words/time';

export interface CalendarDay {
  /** Until the log names a year, this counts years from its first record. */
  year: number;
  readonly month: number;
  readonly day: number;
}

/** Stand-ins for date arithmetic while the year is unknown. */
const COMMON_YEAR = 2002;
const LEAP_YEAR = 2004;

export class Clock {
  hasYear = false;
  /** The days that have records, by their distance from the first. */
  private readonly days = new Map<number, CalendarDay>();
  private today: CalendarDay = { year: 0, month: 0, day: 0 };
  private todayIndex = 0;
  private leapYear: number | undefined;
  private waitingHint: { year: number; month: number } | undefined;

  /** Moves to a record's date, and returns the time of its midnight. */
  enterDay(year: number | undefined, month: number, day: number): number {
    const { today } = this;
    if (day !== today.day || month !== today.month || (year !== undefined && year !== today.year)) {
      this.changeDay(year, month, day);
    }
    if (this.waitingHint) {
      if (!this.hasYear) this.learnYear(this.waitingHint.year, this.waitingHint.month);
      this.waitingHint = undefined;
    }
    return this.todayIndex * DAY_MS;
  }

  /** A date from a preamble or a wrapper, to be tried on the next record. */
  hintAtYear(year: number, month: number): void {
    if (!this.hasYear) this.waitingHint = { year, month };
  }

  /** A date written beside the current record. One from another season says nothing about it. */
  learnYear(year: number, month: number): void {
    const monthsAhead = this.today.month - month;
    if (Math.abs(monthsAhead) <= 1) this.setYear(year);
    else if (Math.abs(monthsAhead) === 11) this.setYear(year - Math.sign(monthsAhead));
  }

  /** `2026-07-29 15:44:41.516`, without the year where the log gives none. */
  format(timeMs: number): string | null {
    if (Number.isNaN(timeMs) || this.days.size === 0) return null;
    const { year, month, day } = this.dayAt(Math.floor(timeMs / DAY_MS));
    return `${this.hasYear ? `${year}-` : ''}${twoDigits(month)}-${twoDigits(day)} ${formatTimeOfDay(timeMs)}`;
  }

  /** The midnight of a date, taken in the year that lies nearest to the log if none is given. */
  midnightOf(year: number | undefined, month: number, day: number): number {
    const first = this.dayAt(0);
    for (const [index, known] of this.days) {
      const isYear = year === undefined || !this.hasYear || known.year === year;
      if (isYear && known.month === month && known.day === day) return index * DAY_MS;
    }
    const resolvedYear = this.hasYear && year !== undefined ? year : yearNear(first, month);
    return this.daysBetween(first, { year: resolvedYear, month, day }) * DAY_MS;
  }

  /** Added to a `timeMs`, gives a UTC instant that reads as the log's clock does. */
  get epochOffsetMs(): number {
    return this.days.size === 0 ? 0 : this.toUtc(this.dayAt(0));
  }

  private changeDay(givenYear: number | undefined, month: number, day: number): void {
    const isFirst = this.days.size === 0;
    const next = { year: isFirst ? 0 : yearNear(this.today, month), month, day };
    if (givenYear !== undefined) {
      if (!this.hasYear) this.shiftYears(givenYear - next.year);
      next.year = givenYear;
    }
    if (month === 2 && day === 29) this.leapYear = next.year;
    if (!isFirst) this.todayIndex += this.daysBetween(this.today, next);
    this.today = next;
    this.days.set(this.todayIndex, next);
  }

  private setYear(year: number): void {
    if (this.hasYear) this.today.year = year;
    else this.shiftYears(year - this.today.year);
  }

  private shiftYears(years: number): void {
    for (const day of this.days.values()) day.year += years;
    this.hasYear = true;
  }

  private daysBetween(from: CalendarDay, to: CalendarDay): number {
    return Math.round((this.toUtc(to, from.year) - this.toUtc(from, from.year)) / DAY_MS);
  }

  private toUtc({ year, month, day }: CalendarDay, baseYear = year): number {
    if (this.hasYear) return Date.UTC(year, month - 1, day);
    const standIn = this.leapYear === undefined ? COMMON_YEAR - baseYear : LEAP_YEAR - this.leapYear;
    return Date.UTC(year + standIn, month - 1, day);
  }

  /** A trace can begin on a day that has no record. */
  private dayAt(index: number): CalendarDay {
    const known = this.days.get(index);
    if (known) return known;
    const nearest = this.days.has(index + 1) ? index + 1 : this.todayIndex;
    const date = new Date(this.toUtc(this.dayAt(nearest)) + (index - nearest) * DAY_MS);
    return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  }
}

/** Logs run forwards, except for a small step back across New Year. */
function yearNear(previous: CalendarDay, month: number): number {
  if (previous.month - month > 6) return previous.year + 1;
  return previous.month === 1 && month === 12 ? previous.year - 1 : previous.year;
}
