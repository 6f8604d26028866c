// The records of a bundle that meet a query, in time order. Files are read one at a time, and what is selected waits on
// disk, so neither the text in memory nor the open files follow the bundle's size.
import { setImmediate } from 'node:timers/promises';
import { range } from 'd3-array';
import { inBundle, type Bundle, type JoinedFile } from '../../model/bundle';
import { readRecords } from '../../model/read-records';
import type { Watch } from '../../model/workers';
import type { Query } from '../../protocol';
import type { RecordSink } from '../../scan/assembler';
import { isScaffolding, type LogRecord } from '../../scan/record';
import { Spool } from '../../sources/spool';
import type { RecordRow } from '../../store/table';
import { createLineMask } from '../../text/credentials/lines';
import { withContext, type Role } from './context';
import { MergeTimes } from './merge-times';
import { plainTextOf } from './plain-text';
import { compileQuery, type Selection } from './query';
import { sourceOf } from '../../model/record-source';
import { labelsOf } from './source-labels';

export interface SelectedRecord {
  readonly row: RecordRow;
  /** As plain klog text, with its last line feed. */
  readonly text: string;
  /** Names its writer. It belongs before each line. */
  readonly label: string;
  readonly role: Role;
}

/** Returns whether it wants more. A promise holds the next record back. */
export type SelectedSink = (record: SelectedRecord) => boolean | Promise<boolean>;

const RECORDS_PER_TURN = 4096;

export interface SelectOptions extends Watch {
  /** How many records of the same log come with each, on either side. */
  readonly context?: number | undefined;
  readonly newestFirst?: boolean | undefined;
}

/** Resolves to how many were selected, whether or not the sink took them all. */
export async function selectRecords(
  bundle: Bundle,
  query: Query,
  sink: SelectedSink,
  { newestFirst, ...watch }: SelectOptions = {},
): Promise<number> {
  const { model } = bundle;
  const selection = compileQuery(query, model);
  const [times, labels, spool] = [new MergeTimes(model), labelsOf(model), await Spool.open()];
  const [ordinals, timesMs, roles]: [number[], number[], Role[]] = [[], [], []];
  const keep = (record: LogRecord, role: Role): void => {
    if (isScaffolding(record)) return;
    ordinals.push(record.ordinal);
    roles.push(role);
    timesMs.push(times.of(record));
    spool.add(plainTextOf(record));
  };
  try {
    await readSelection(bundle, selection, keep, watch);
    // The sort is stable, and merges the stretches that are in order already.
    const order = range(ordinals.length).sort((a, b) => (timesMs[a] ?? 0) - (timesMs[b] ?? 0));
    let count = 0;
    for (const index of newestFirst ? order.reverse() : order) {
      if (count++ % RECORDS_PER_TURN === 0) await setImmediate(undefined, { signal: watch.signal });
      const row = model.records.at(ordinals[index] ?? 0);
      const source = row && sourceOf(model, row);
      if (!source) continue;
      const [text, label, role = 'selected'] = [spool.textAt(index), labels.get(source) ?? '', roles[index]];
      if (!(await sink({ row, text, label, role }))) break;
    }
    return roles.filter((role) => role === 'selected').length;
  } finally {
    spool.dispose();
  }
}

/** File by file, without copies, and after the first pass if the selection needs one. */
export async function readSelection(
  { model, files }: Bundle,
  { firstPass, includes, mayInclude, hidesCredentials }: Selection,
  sink: (record: LogRecord, role: Role) => void,
  { context = 0, ...watch }: SelectOptions = {},
): Promise<void> {
  const read = (file: JoinedFile, take: RecordSink): Promise<unknown> => {
    const place = (own: LogRecord): void => {
      const record = inBundle(model, file, own);
      if (record) take(record);
    };
    return readRecords(file, hidesCredentials ? maskingLines(place) : place, watch);
  };
  const mayMatter = ({ from, to }: JoinedFile): boolean => {
    for (const row of model.records.between(from, to)) if (mayInclude?.(row) ?? true) return true;
    return false;
  };
  if (firstPass) for (const file of files) await read(file, firstPass);
  for (const file of files) {
    if (mayMatter(file)) await read(file, withContext(model, includes, context, sink));
    else watch.onBytes?.(file.size);
  }
}

function maskingLines(sink: RecordSink): RecordSink {
  const masks = new Map<string, (line: string) => string>();
  return (record) => {
    if (record.kind !== 'text') return sink(record);
    const mask = masks.get(record.stream) ?? createLineMask();
    masks.set(record.stream, mask);
    sink({ ...record, message: mask(record.message) });
  };
}
