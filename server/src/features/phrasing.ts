import { formatDateTime } from '../analysis/calendar';
import { pathOf, type LogModel } from '../model/log-model';
import { memoise } from '../model/memoise';
import type { Phrasing } from '../rules/phrasing';
import { formatCount } from '../text/phrases';
import { DAY_MS, formatTimeOfDay } from '../text/time';

/** A short log that passes midnight leaves no doubt about the day. */
export function spansSeveralDays({ totals: { startMs, endMs } }: LogModel): boolean {
  return endMs - startMs >= DAY_MS / 2 && Math.floor(startMs / DAY_MS) !== Math.floor(endMs / DAY_MS);
}

export const phrasingOf = memoise((model: LogModel): Phrasing => {
  const { calendar, totals, losses, isBundle } = model;
  const dated = (timeMs: number): string => formatDateTime(calendar, timeMs) ?? '';
  const isSeveralYears = totals.endMs - totals.startMs > 365 * DAY_MS;
  const withDate = (timeMs: number): string =>
    dated(timeMs).slice(isSeveralYears ? 0 : -'01-02 15:04:05.000'.length);
  // A status may be much older than every record.
  const isLongBefore = (timeMs: number): boolean => isBundle && totals.startMs - timeMs > DAY_MS / 2;
  return {
    time: (timeMs) =>
      spansSeveralDays(model) || isLongBefore(timeMs) ? withDate(timeMs) : formatTimeOfDay(timeMs),
    place: (place) => {
      const column = totals.isFlattened ? `, column ${formatCount(place.column + 1)}` : '';
      return isBundle ? `${pathOf(model, place)}:${place.line + 1}` : `line ${place.line + 1}${column}`;
    },
    log: `${losses.length > 0 ? 'readable part of the ' : ''}${isBundle ? 'bundle' : 'log'}`,
  };
});
