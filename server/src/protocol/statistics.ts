/** The times are null where its records have none. */
export interface StatisticsRow {
  readonly key: Readonly<Record<string, string | null>>;
  readonly count: number;
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
  readonly maxMs: number | null;
}

export interface StatisticsOrder {
  /** A measure, or a field by its position. */
  readonly column: Exclude<keyof StatisticsRow, 'key'> | number;
  readonly isAscending: boolean;
}

export interface Statistics {
  readonly total: number;
  /** The first of all that were counted, in the order that was asked for or else by count. */
  readonly rows: readonly StatisticsRow[];
  /** The records of the rows that did not fit. */
  readonly omitted: number;
  /** There were too many different keys to remember, so counts may be too low. */
  readonly isApproximate?: boolean;
  /** The fields that these records can be counted by. */
  readonly fields: readonly string[];
}

/** The requests that ended in one stretch of time. The times are null where it has only watches, or nothing. */
export interface RequestLoadBucket {
  readonly count: number;
  readonly perSecond: number;
  /** Those that were answered with 429 or a 5xx. */
  readonly failed: number;
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
}

export interface RequestLoad {
  /** Where the first bucket begins, as the overview gives times. */
  readonly startMs: number;
  readonly bucketMs: number;
  readonly buckets: readonly RequestLoadBucket[];
}
