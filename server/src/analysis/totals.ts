import type { Entry, Place } from '../scan/entry';
import type { Level } from '../scan/header';
import { SECOND_MS } from '../words/time';

export interface RateBucket {
  readonly first: Place;
  warnings: number;
  errors: number;
}

const MAX_BUCKETS = 2000;
const MIN_STEPS_BACK = 3;

/** Counts, the log's extent in time, and how often warnings and errors were written. */
export class Totals {
  readonly records: Record<Level, number> = { info: 0, warning: 0, error: 0, fatal: 0 };
  startMs = Infinity;
  endMs = -Infinity;
  isFlattened = false;
  private lastSecond = NaN;
  private stepsForward = 0;
  private stepsBack = 0;
  bucketMs = SECOND_MS;
  /** Only buckets that hold something, so that a gap of days costs nothing. */
  buckets = new Map<number, RateBucket>();

  /** Some exports list the latest record first. */
  get isNewestFirst(): boolean {
    return this.stepsBack >= MIN_STEPS_BACK * (this.stepsForward + 1);
  }

  observe(record: Entry): void {
    const { level, timeMs } = record;
    const second = Math.floor(timeMs / SECOND_MS);
    if (second > this.lastSecond) this.stepsForward += 1;
    else if (second < this.lastSecond) this.stepsBack += 1;
    this.lastSecond = second;
    if (timeMs < this.startMs) this.startMs = timeMs;
    if (timeMs > this.endMs) this.endMs = timeMs;
    if (record.content.isFlattened) this.isFlattened = true;
    if (level === 'info') {
      this.records.info += 1;
      return;
    }
    this.records[level] += 1;
    const bucket = this.buckets.get(Math.floor(timeMs / this.bucketMs)) ?? this.addBucket(record.place);
    if (level === 'warning') bucket.warnings += 1;
    else bucket.errors += 1;
    if (this.buckets.size > MAX_BUCKETS) this.widenBuckets();
  }

  private addBucket(first: Place): RateBucket {
    const bucket = { first, warnings: 0, errors: 0 };
    this.buckets.set(Math.floor(first.timeMs / this.bucketMs), bucket);
    return bucket;
  }

  private widenBuckets(): void {
    const narrow = this.buckets;
    this.buckets = new Map();
    this.bucketMs *= 2;
    for (const [index, { first, warnings, errors }] of narrow) {
      const wide = this.buckets.get(Math.floor(index / 2)) ?? this.addBucket(first);
      wide.warnings += warnings;
      wide.errors += errors;
    }
  }
}
