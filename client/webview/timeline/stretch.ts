// The stretch of time that is in view.
import type { Overview, OverviewItem, Spot } from '../../../server/src/protocol';

export type Stretch = readonly [startMs: number, endMs: number];
export type Interval = Pick<OverviewItem, 'startMs' | 'durationMs'>;
export type Revealable = Spot & { readonly startMs: number };

const MIN_WIDTH_MS = 10;
const DAY_MS = 86_400_000;

export function wholeLog({ startMs, endMs }: Overview): Stretch {
  return [startMs, Math.max(endMs, startMs + MIN_WIDTH_MS)];
}

export function isInView({ startMs, durationMs }: Interval, [fromMs, toMs]: Stretch): boolean {
  return startMs <= toMs && startMs + durationMs >= fromMs;
}

export interface Movement {
  readonly scale?: number;
  /** As a share of the width. */
  readonly shift?: number;
  /** The moment that stays where it is on the screen. Without one it is the middle. */
  readonly aboutMs?: number;
}

/** Moves within the log. Undefined stands for the whole log. */
export function zoomed(
  zoom: Stretch | undefined,
  whole: Stretch,
  { scale = 1, shift = 0, aboutMs }: Movement,
): Stretch | undefined {
  const [fromMs, toMs] = zoom ?? whole;
  const widthMs = Math.max(MIN_WIDTH_MS, (toMs - fromMs) * scale);
  if (widthMs >= whole[1] - whole[0]) return undefined;
  const fixedMs = aboutMs ?? (fromMs + toMs) / 2;
  const wantedMs = fixedMs + (shift - (fixedMs - fromMs) / (toMs - fromMs)) * widthMs;
  const startMs = Math.min(Math.max(wantedMs, whole[0]), whole[1] - widthMs);
  return [startMs, startMs + widthMs];
}

/** The log's own clock, to a precision that suits the stretch. The year may be a stand-in, so it is never shown. */
export function formatTime(timeMs: number, [fromMs, toMs]: Stretch): string {
  const iso = new Date(timeMs).toISOString();
  const widthMs = toMs - fromMs;
  if (widthMs >= DAY_MS) return `${iso.slice(5, 10)} ${iso.slice(11, 16)}`;
  return iso.slice(11, widthMs < 10_000 ? 23 : 19);
}

/** Within a day of a long log, the axis has no room for the date. */
export function describeStretch(stretch: Stretch, spansSeveralDays: boolean): string {
  const [fromMs, toMs] = stretch;
  const date =
    spansSeveralDays && toMs - fromMs < DAY_MS ? `${new Date(fromMs).toISOString().slice(5, 10)} ` : '';
  return date + stretch.map((timeMs) => formatTime(timeMs, stretch)).join(' to ');
}
