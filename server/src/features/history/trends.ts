// What comes and goes, and what is getting worse.
import { max, median } from 'd3-array';
import { limitOf } from '../../compare/phase-changes';
import type { Pattern } from '../../protocol';

export interface Rise {
  readonly fromMs: number;
  readonly toMs: number;
}

/** Less than this share of the earlier level is not worth a look, however steady. */
const MIN_DRIFT = 0.25;

/** Whether each run that could have it does, in the order of time. */
export function patternOf(isSeen: readonly boolean[]): Pattern {
  const [first, last] = [isSeen.indexOf(true), isSeen.lastIndexOf(true)];
  if (isSeen.slice(first, last).includes(false)) return 'intermittent';
  if (last === isSeen.length - 1) return first === 0 ? 'always' : 'new';
  return first === last ? 'once' : 'gone';
}

/** A step in the latest runs, by the measure of a comparison, or a drift from the first third to the last. */
export function riseIn(values: readonly number[], floorMs: number): Rise | undefined {
  const third = Math.floor(values.length / 3);
  const latest = values.slice(third > 1 ? -2 : -1);
  const earlier = values.slice(0, -latest.length);
  const limitMs = limitOf(
    earlier.map((durationMs) => ({ durationMs, open: false })),
    floorMs,
  );
  if (earlier.length > 0 && latest.every((value) => value > limitMs)) return riseOf(earlier, latest);
  const [early, late] = [values.slice(0, third), values.slice(-third)];
  const rise = riseOf(early, late);
  const isDrift =
    rise.toMs > (max(early) ?? Infinity) &&
    rise.toMs - rise.fromMs >= Math.max(floorMs, MIN_DRIFT * rise.fromMs);
  return third > 1 && isDrift ? rise : undefined;
}

function riseOf(before: readonly number[], after: readonly number[]): Rise {
  return { fromMs: median(before) ?? NaN, toMs: median(after) ?? NaN };
}
