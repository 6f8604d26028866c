import { formatDateTime } from '../analysis/calendar';
import { accessTo } from '../diagnosis/words/access';
import type { Phrasing } from '../diagnosis/words/phrasing';
import { pathOf, type LogModel } from '../model/log-model';
import { memoise } from '../store/memoise';
import type { Place } from '../store/table';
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
  const lastFailures = lastFailuresOf(model);
  return {
    cluster: model.cluster,
    access: accessTo(model.cluster, model.assessments),
    lastFailureOf: (webhook, { unit }) => lastFailures.get(`${webhook.id} ${unit}`),
    time: (timeMs) =>
      spansSeveralDays(model) || isLongBefore(timeMs) ? withDate(timeMs) : formatTimeOfDay(timeMs),
    place: (place) => {
      const column = totals.isFlattened ? `, column ${formatCount(place.column + 1)}` : '';
      return isBundle ? `${pathOf(model, place)}:${place.line + 1}` : `line ${place.line + 1}${column}`;
    },
    log: `${losses.length > 0 ? 'readable part of the ' : ''}${isBundle ? 'bundle' : 'log'}`,
  };
});

function lastFailuresOf({ assessments }: LogModel): Map<string, Place> {
  const lastFailures = new Map<string, Place>();
  for (const { fault } of assessments) {
    for (const { detail, run } of fault.witnesses) {
      if (detail?.kind !== 'incident' || detail.incident.outcome === 'denied') continue;
      const [key, { lastCall }] = [`${fault.entity.id} ${run?.unit}`, detail.incident];
      if (lastCall.ordinal > (lastFailures.get(key)?.ordinal ?? -1)) lastFailures.set(key, lastCall);
    }
  }
  return lastFailures;
}
