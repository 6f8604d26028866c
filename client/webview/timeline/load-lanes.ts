// How many requests were answered, and how slowly, over time.
import { max } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { RequestLoadBucket } from '../../../server/src/protocol';
import { baseline, CHART_HEIGHT, spanOf, title, type Canvas, type Lane } from './canvas';
import { formatMeasure } from '../dom';
import { isInView, type Interval } from './stretch';

type Bucket = RequestLoadBucket & Interval;

/** Series are drawn in order, so each lies over the larger one before it. */
type Series = readonly (readonly [className: string, valueOf: (bucket: Bucket) => number | null])[];

const RATES: Series = [
  ['load', ({ perSecond }) => perSecond],
  ['error', ({ perSecond, failed, count }) => failed && (perSecond * failed) / count],
];
const LATENCIES: Series = [
  ['load tail', ({ p99Ms }) => p99Ms],
  ['load', ({ p50Ms }) => p50Ms],
];

export const loadLanes: Lane = (canvas, { load }, top) => {
  if (!load) return top;
  const { startMs, bucketMs } = load;
  const buckets = load.buckets
    .map((bucket, index) => ({ ...bucket, startMs: startMs + index * bucketMs, durationMs: bucketMs }))
    .filter((bucket) => isInView(bucket, canvas.stretch));
  const failures = buckets.some(({ failed }) => failed > 0) ? '; 429 and 5xx in red' : '';
  const below = chart(canvas, buckets, RATES, top, (peak) => `Requests, up to ${peak} a second${failures}`);
  return chart(canvas, buckets, LATENCIES, below, (peak) => `Latency: p50, and p99 paler, up to ${peak} ms`);
};

function chart(
  canvas: Canvas,
  buckets: readonly Bucket[],
  series: Series,
  top: number,
  titleOf: (peak: string) => string,
): number {
  const peak = max(series, ([, valueOf]) => max(buckets, valueOf));
  if (!peak) return top;
  const y = title(canvas, top, titleOf(formatMeasure(peak))) + CHART_HEIGHT;
  const height = scaleLinear([0, peak], [1, CHART_HEIGHT]);
  for (const [className, valueOf] of series) {
    const bars = buckets.map((bucket) => {
      const [value, [left, right]] = [valueOf(bucket), spanOf(canvas, bucket, 1)];
      return value ? `M${left} ${y}v${-height(value)}H${right}V${y}Z` : '';
    });
    canvas.parent.append('path').attr('class', `chart ${className}`).attr('d', bars.join(''));
  }
  return baseline(canvas, y);
}
