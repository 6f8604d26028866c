// From the paths that a user gives to the statistics of their records.
import { sum } from 'd3-array';
import type { Bundle } from '../../model/bundle';
import { explainEmptiness } from '../../model/emptiness';
import type { LogModel } from '../../model/log-model';
import { maskFor } from '../../model/masking';
import { openRun } from '../../model/open-run';
import type { ReadWatch } from '../../model/read-bundle';
import type { Setup } from '../../model/setup';
import type { Query, Statistics } from '../../protocol';
import type { LogRecord } from '../../scan/record';
import { checkBundleSize } from '../../sources/limits';
import { listBundle } from '../../sources/listing';
import type { Loss } from '../../sources/loss';
import { listOf } from '../../text/phrases';
import { hostCluesIn } from '../../text/stand-ins';
import { fieldReader, MAX_MASKED_LENGTH, MAX_VALUE_LENGTH } from './fields';
import { compileQuery } from '../query/query';
import { needsModel } from '../query/record-conditions';
import { readSelection } from '../query/select-records';
import { MAX_GROUPS, Tally } from './tally';
import { sumOf, tallyFiles, type Question } from './tally-files';

export interface StatisticsRequest {
  readonly by: readonly string[];
  readonly query: Query;
  readonly maxRows?: number;
  readonly redact?: boolean | undefined;
}

interface Counted {
  readonly tally: Tally;
  readonly notices: readonly string[];
  readonly model?: LogModel;
  /** For redaction. Cutting a long value may take away the words that show a name to be a host's. */
  readonly hostClues?: ReadonlySet<string>;
}

/** Fails with a `UserError` if the paths hold no log. */
export async function readStatistics(
  paths: readonly string[],
  setup: Setup,
  request: StatisticsRequest,
  watch: ReadWatch = {},
): Promise<{ statistics: Statistics; notices: readonly string[] }> {
  const { by, query, maxRows, redact } = request;
  // Only the model knows the names of the nodes.
  const wantsModel = redact || needsModel(query) || by.some((name) => fieldReader(name).needsModel);
  const counted = await (wantsModel
    ? countWithModel(paths, setup, request, watch)
    : countAlone(paths, { by, query, team: setup.config }, watch));
  const statistics = counted.tally.result(maxRows);
  return { statistics: redact ? redacted(statistics, counted) : statistics, notices: counted.notices };
}

/** Credentials were masked as the values were read. A field's name may show that its value is a host. */
function redacted(statistics: Statistics, { model, hostClues }: Counted): Statistics {
  const pairs = statistics.rows.flatMap(({ key }) => Object.entries(key).map((pair) => pair.join('=')));
  const mask = maskFor(model, { redact: true, related: [pairs, [...(hostClues ?? [])]] });
  const rows = statistics.rows.map((row) => ({
    ...row,
    key: Object.fromEntries(Object.entries(row.key).map(([name, value]) => [name, value && mask(value)])),
  }));
  return { ...statistics, rows };
}

async function countWithModel(
  paths: readonly string[],
  setup: Setup,
  request: StatisticsRequest,
  watch: ReadWatch,
): Promise<Counted> {
  const run = await openRun(paths, setup, watch);
  try {
    return await countInBundle(run, request, watch);
  } finally {
    run.dispose();
  }
}

export async function countInBundle(
  { model, files }: Bundle,
  { by, query, redact }: StatisticsRequest,
  { signal, onProgress }: ReadWatch,
): Promise<Counted> {
  const tally = new Tally(by, model);
  const selection = compileQuery(query, model);
  const onBytes = progressOver(files, onProgress);
  const hostClues = new Set<string>();
  const count = (record: LogRecord): void => {
    tally.add(record);
    if (redact && record.message.length > MAX_VALUE_LENGTH && hostClues.size < MAX_GROUPS)
      for (const clue of hostCluesIn(record.message.slice(0, MAX_MASKED_LENGTH))) hostClues.add(clue);
  };
  await readSelection({ model, files }, selection, count, { signal, onBytes });
  const usesTime = by.includes('minute') || query.since !== undefined || query.until !== undefined;
  const clockNotices = usesTime && model.clockNotice ? [model.clockNotice] : [];
  return { tally, model, hostClues, notices: [...messagesOf(model), ...clockNotices] };
}

async function countAlone(
  paths: readonly string[],
  question: Question,
  { signal, onProgress }: ReadWatch,
): Promise<Counted> {
  const listing = await listBundle(paths, {
    signal,
    onProgress: (bytes) => onProgress?.({ stage: 'Unpacking', bytes, totalBytes: undefined }),
  });
  try {
    const onBytes = progressOver(listing.files, onProgress);
    const tallied = await tallyFiles(listing.files, question, { signal, onBytes });
    checkBundleSize(
      listOf(paths),
      sum(tallied, ({ textBytes }) => textBytes),
    );
    if (!tallied.some(({ hasRecords }) => hasRecords)) throw explainEmptiness(paths, listing, tallied[0]);
    return {
      tally: sumOf(tallied, question),
      notices: [...new Set([listing, ...tallied].flatMap(messagesOf))],
    };
  } finally {
    listing.dispose();
  }
}

function messagesOf({ losses }: { readonly losses: readonly Loss[] }): string[] {
  return losses.map(({ message }) => message);
}

export function progressOver(
  files: readonly { readonly size: number }[],
  onProgress: ReadWatch['onProgress'],
): (bytes: number) => void {
  const totalBytes = sum(files, ({ size }) => size);
  let bytes = 0;
  return (more) =>
    onProgress?.({ stage: 'Reading', bytes: Math.min(totalBytes, (bytes += more)), totalBytes });
}
