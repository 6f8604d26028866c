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
import { checkBundleSize } from '../../sources/limits';
import { listBundle } from '../../sources/listing';
import type { Loss } from '../../sources/loss';
import { listOf } from '../../text/phrases';
import { fieldReader } from './fields';
import { compileQuery } from '../query/query';
import { needsModel } from '../query/record-conditions';
import { readSelection } from '../query/select-records';
import { Tally } from './tally';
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
  const { tally, notices, model } = await (wantsModel
    ? countWithModel(paths, setup, request, watch)
    : countAlone(paths, { by, query, team: setup.config }, watch));
  const statistics = tally.result(maxRows);
  return { statistics: redact ? redacted(statistics, model) : statistics, notices };
}

/** Credentials were masked as the values were read. A field's name may show that its value is a host. */
function redacted(statistics: Statistics, model: LogModel | undefined): Statistics {
  const pairs = statistics.rows.flatMap(({ key }) => Object.entries(key).map((pair) => pair.join('=')));
  const mask = maskFor(model, { redact: true, related: pairs });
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
  { by, query }: StatisticsRequest,
  { signal, onProgress }: ReadWatch,
): Promise<Counted> {
  const tally = new Tally(by, model);
  const selection = compileQuery(query, model);
  const onBytes = progressOver(files, onProgress);
  await readSelection({ model, files }, selection, (record) => tally.add(record), { signal, onBytes });
  const usesTime = by.includes('minute') || query.since !== undefined || query.until !== undefined;
  const clockNotices = usesTime && model.clockNotice ? [model.clockNotice] : [];
  return { tally, model, notices: [...messagesOf(model), ...clockNotices] };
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
