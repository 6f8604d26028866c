// Joins the tables of many files, so that every analysis sees a bundle as it sees one log.
import type { Mention } from '../analysis/clock/mentions';
import { timeAxisOf, type PlacedDay, type TimeAxis } from '../analysis/clock/time-axis';
import { findCopies } from '../analysis/copies';
import type { FileSpan } from '../analysis/logs';
import { movedTo, type ProgramOutput } from '../analysis/output/program-output';
import type { LogRecord } from '../scan/record';
import { joinNames } from '../scan/stream-name';
import type { BundleFile, Listing, Skipped } from '../sources/bundle-file';
import { stemOf } from '../sources/layouts/file-names';
import { distinctLosses } from '../sources/loss';
import { Store } from '../store/store';
import { joinParts } from '../text/phrases';
import { analyse, type Reading } from './analyse';
import { extractorsFor } from './extractors';
import type { LogModel } from './log-model';
import { placeDays } from './placed-days';
import type { ScannedFile } from './scan-file';
import { tallyTemplates, type FileTemplates, type Templates } from '../compare/templates';
import { Timelines } from './timelines';

export type JoinedFile = BundleFile & FileSpan;

export interface Bundle {
  readonly model: LogModel;
  /** In the order of their records, without the copies. `BundledLog.file` is a position here. */
  readonly files: readonly JoinedFile[];
  /** Only if it was read `withTemplates`. */
  readonly templates?: Templates | undefined;
}

/** It does not hold on to each file's own tables, so they can be freed before the analyses run. */
export interface JoinedTables extends Omit<Bundle, 'model'> {
  readonly store: Store;
  readonly calendar: TimeAxis;
  readonly reading: Reading;
}

/** A journal's unit, or a dump's section, says whose log it is without the name of its file. */
const SELF_NAMING_STREAM = /\S \S+\[\d+\]$| of pod /;

export function joinFiles(
  scanned: readonly ScannedFile[],
  listing: Pick<Listing, 'skipped' | 'losses'>,
): JoinedTables {
  const store = new Store(extractorsFor());
  const isAlone = new Set(scanned.map(({ file }) => file.path)).size === 1;
  const copies = findCopies(
    scanned.map(({ file: { provenance }, fingerprints }) => ({ provenance, fingerprints })),
  );
  const [files, days, outputs, skipped]: [JoinedFile[], PlacedDay[], ProgramOutput[], Skipped[]] = [
    [],
    [],
    [],
    [],
  ];
  const mentions: Mention[] = [];
  const templates: (FileTemplates & { from: number })[] = [];

  scanned.forEach(({ file, tables, fingerprints, ...own }, index) => {
    const nameOf = (stream: string): string =>
      isAlone && file.role === 'log' ? stream : streamIn(file, stream);
    const firstDayIndex = days.length;
    // A copy's wrapper may be all that gives the original's zone.
    for (const mention of own.mentions)
      mentions.push({ ...mention, dayIndex: firstDayIndex + mention.dayIndex });
    for (const day of placeDays(own.days, file))
      days.push({ ...day, index: days.length, stream: nameOf(day.stream) });
    const { upTo = new Map<string, number>(), original } = copies[index] ?? {};
    if (original !== undefined && fingerprints.every(({ stream }) => upTo.get(stream) === Infinity))
      return void skipped.push({ path: file.path, reason: `a copy of ${scanned[original]?.file.path}` });
    const from = store.records.length;
    store.append(tables, { firstDayIndex, nameOf, copiedUpTo: upTo });
    for (const output of own.outputs) outputs.push(movedTo(from, output));
    if (own.templates) templates.push({ ...own.templates, from });
    files.push({
      ...file,
      from,
      to: store.records.length,
      isLog: file.role === 'log',
    });
  });

  const calendar = timeAxisOf(days, mentions);
  store.records.midnightsMs = calendar.dayStartsMs;
  const losses = distinctLosses([listing, ...scanned].flatMap((one) => one.losses));
  const reading = { files, outputs, losses, skipped: [...listing.skipped, ...skipped] };
  return {
    files,
    templates: templates.length > 0 ? tallyTemplates(store.records, templates) : undefined,
    store,
    calendar,
    reading,
  };
}

export function bundleOf({ files, templates, store, calendar, reading }: JoinedTables): Bundle {
  return { files, templates, model: analyse(store, calendar, reading, new Timelines()) };
}

/** A record of a file that is read again, as the bundle knows it. Undefined if it is a copy. */
export function inBundle({ records }: LogModel, file: JoinedFile, record: LogRecord): LogRecord | undefined {
  const ordinal = file.from + record.ordinal;
  // The file may have grown since.
  const row = ordinal < file.to ? records.at(ordinal) : undefined;
  return row && row.kind !== 'copy' ? { ...record, ordinal, stream: row.stream } : undefined;
}

/** A container's files share a name, so its rotations go on with one run, and its attempts are restarts. */
function streamIn({ path, role, provenance }: BundleFile, stream: string): string {
  const { namespace, pod, container, attempt } = provenance;
  if (role !== 'log') return `${path} (${role})`;
  if (SELF_NAMING_STREAM.test(stream)) return stream;
  const writer = pod ? joinParts(['pod', namespace, pod, container], '/') : stemOf(path);
  return joinNames(`${writer}${attempt === undefined ? '' : `[${attempt}]`}`, stream);
}
