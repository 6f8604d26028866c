// Counts, the log's extent in time, and how often warnings and errors were written.
import { max, min, sum } from 'd3-array';
import { LEVELS, type Level } from '../scan/header';
import type { Place, RecordRow, RowKind, Table } from '../store/table';
import { SECOND_MS } from '../text/time';
import type { Span } from './run';

export interface Totals {
  /** Otherwise the records of another logger were counted. */
  readonly isKlog: boolean;
  readonly byLevel: Readonly<Record<Level, number>>;
  /** Of the records with a header. */
  readonly count: number;
  readonly lastOrdinal: number;
  readonly startMs: number;
  readonly endMs: number;
  readonly lastLine: number;
  /** Records share a line. */
  readonly isFlattened: boolean;
  /** How often a stream's clock moved to a later second, and to an earlier one. */
  readonly steps: { readonly forward: number; readonly back: number };
  /** Some exports list the latest record first. */
  readonly isNewestFirst: boolean;
}

export interface RateBucket {
  readonly first: Place;
  readonly warnings: number;
  readonly errors: number;
}

const MIN_STEPS_BACK = 3;

/** Of the klog records in a span or, where it has none, of its other loggers. */
export function countRecords(
  records: Table<RecordRow>,
  span: Span = { from: 0, to: records.length },
): Totals {
  const ofKlog = countKind(records, span, 'klog');
  return ofKlog.count > 0 ? ofKlog : countKind(records, span, 'formatted');
}

/** Of several logs: of their klog or, where they have none, of their other loggers. */
export function sumTotals(all: readonly Totals[]): Totals {
  const ofKlog = all.filter(({ isKlog }) => isKlog);
  const parts = ofKlog.length > 0 ? ofKlog : all;
  const counts = LEVELS.map((level) => [level, sum(parts, ({ byLevel }) => byLevel[level])]);
  const steps = {
    forward: sum(parts, (one) => one.steps.forward),
    back: sum(parts, (one) => one.steps.back),
  };
  return {
    isKlog: ofKlog.length > 0,
    byLevel: Object.fromEntries(counts) as Totals['byLevel'],
    count: sum(parts, ({ count }) => count),
    lastOrdinal: max(parts, ({ lastOrdinal }) => lastOrdinal) ?? -1,
    startMs: min(parts, ({ startMs }) => startMs) ?? Infinity,
    endMs: max(parts, ({ endMs }) => endMs) ?? -Infinity,
    lastLine: max(all, ({ lastLine }) => lastLine) ?? 0,
    isFlattened: parts.some(({ isFlattened }) => isFlattened),
    steps,
    isNewestFirst: isBackwards(steps),
  };
}

function countKind(records: Table<RecordRow>, { from, to }: Span, wanted: RowKind): Totals {
  const byLevel = { info: 0, warning: 0, error: 0, fatal: 0 };
  const lastStart = { line: -1, column: 0 };
  const lastSeconds = new Map<string, number>();
  const steps = { forward: 0, back: 0 };
  let [count, startMs, endMs, lastLine, lastOrdinal, isFlattened] = [0, Infinity, -Infinity, 0, -1, false];
  for (let ordinal = from, record; ordinal < to && (record = records.at(ordinal)); ordinal += 1) {
    const { kind, level, stream, timeMs } = record;
    lastLine = Math.max(lastLine, record.endLine);
    if (kind !== wanted) continue;
    count += 1;
    lastOrdinal = ordinal;
    if (level !== 'info') byLevel[level] += 1;
    // A record may have no time.
    if (timeMs < startMs) startMs = timeMs;
    if (timeMs > endMs) endMs = timeMs;
    isFlattened ||=
      record.isFlattened || (record.line === lastStart.line && record.column > lastStart.column);
    lastStart.line = record.line;
    lastStart.column = record.column;

    const second = Math.floor(timeMs / SECOND_MS);
    const lastSecond = lastSeconds.get(stream) ?? NaN;
    if (second === lastSecond) continue;
    if (second > lastSecond) steps.forward += 1;
    if (second < lastSecond) steps.back += 1;
    lastSeconds.set(stream, second);
  }
  byLevel.info = count - byLevel.warning - byLevel.error - byLevel.fatal;
  const [isKlog, isNewestFirst] = [wanted === 'klog', isBackwards(steps)];
  return { isKlog, byLevel, count, lastOrdinal, startMs, endMs, lastLine, isFlattened, steps, isNewestFirst };
}

function isBackwards({ forward, back }: Totals['steps']): boolean {
  return back >= MIN_STEPS_BACK * (forward + 1);
}

/** Buckets are as narrow as their budget allows. Only those that hold something count, so a gap costs nothing. */
export function problemRate(
  records: Iterable<RecordRow>,
  maxBuckets: number,
): { bucketMs: number; buckets: RateBucket[] } {
  let bucketMs = SECOND_MS;
  let buckets = new Map<number, RateBucket>();
  const add = ({ first, warnings, errors }: RateBucket): void => {
    const index = Math.floor(first.timeMs / bucketMs);
    const sum = buckets.get(index) ?? { first, warnings: 0, errors: 0 };
    buckets.set(index, { first: sum.first, warnings: sum.warnings + warnings, errors: sum.errors + errors });
  };
  for (const record of records) {
    if ((record.kind !== 'klog' && record.kind !== 'formatted') || record.level === 'info') continue;
    if (Number.isNaN(record.timeMs)) continue;
    const warnings = Number(record.level === 'warning');
    add({ first: record, warnings, errors: 1 - warnings });
    if (buckets.size <= maxBuckets) continue;
    const narrow = buckets;
    [bucketMs, buckets] = [bucketMs * 2, new Map<number, RateBucket>()];
    narrow.forEach(add);
  }
  return { bucketMs, buckets: [...buckets.values()] };
}
