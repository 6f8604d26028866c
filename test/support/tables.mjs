// Literal tables for analyses. A row's ordinal is also its line.

export const place = (ordinal, seconds = ordinal) => ({
  ordinal,
  line: ordinal,
  column: 0,
  timeMs: seconds * 1000,
});

/** From `[seconds, differences from an info record of pid 1]`. */
export const recordsOf = (...rows) =>
  rows.map(([seconds, more], ordinal) => ({
    ...place(ordinal, seconds),
    endLine: ordinal,
    kind: 'klog',
    level: 'info',
    stream: '',
    pid: 1,
    isThread: false,
    isFlattened: false,
    ...more,
  }));

/** From `[ordinal, seconds, fact]`. */
export const factsOf = (...rows) =>
  rows.map(([ordinal, seconds, fact]) => ({ place: place(ordinal, seconds), fact }));

/** A run that is already going at its first record, and still is at its last. */
export const runOf = (lastOrdinal, endSeconds, more) => ({
  recordKind: 'klog',
  provenance: {},
  first: place(0),
  lastOrdinal,
  spans: [{ from: 0, to: lastOrdinal + 1 }],
  stream: '',
  unit: '',
  pid: 1,
  startMs: 0,
  endMs: endSeconds * 1000,
  hasStartup: false,
  startupEndMs: NaN,
  exits: [],
  ...more,
});

/** An analysis that changed such a table would throw. */
export function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
