// Places and times as the overview gives them.
import type { LogModel } from '../../model/log-model';
import type { OverviewItem, Spot } from '../../protocol';
import type { Place } from '../../store/table';
import { citationOf } from '../citations';
import { positionOf } from '../editor/log-document';

/** An `Error:` line before the first record has no time of its own. */
export function toEpoch({ calendar, totals }: LogModel, timeMs: number): number {
  return calendar.originMs + ([timeMs, totals.startMs].find(Number.isFinite) ?? 0);
}

export function spotOf(model: LogModel, place: Place): Spot {
  if (!model.isBundle) return positionOf(place);
  const { text, ...spot } = citationOf(model, place);
  return { ...spot, citation: text };
}

type ItemMaker = (
  place: Place,
  label: string,
  detail: string,
  startMs: number,
  durationMs: number,
) => OverviewItem;

export function itemMaker(model: LogModel): ItemMaker {
  return (place, label, detail, startMs, durationMs) => ({
    ...spotOf(model, place),
    label,
    detail,
    startMs: toEpoch(model, startMs),
    durationMs: durationMs || 0,
  });
}
