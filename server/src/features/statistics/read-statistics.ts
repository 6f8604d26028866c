// From the paths that a user gives to the statistics of their records.
import { sum } from 'd3-array';
import { explainEmptiness } from '../../model/emptiness';
import { readBundle, type ReadOptions } from '../../model/read-bundle';
import type { Query } from '../../protocol';
import { checkBundleSize } from '../../sources/limits';
import { listBundle } from '../../sources/listing';
import type { Loss } from '../../sources/loss';
import { listOf } from '../../text/phrases';
import { fieldReader } from './fields';
import { compileQuery } from '../query/query';
import { needsModel } from '../query/record-conditions';
import { readSelection } from '../query/select-records';
import { Tally } from './tally';
import { tallyFiles, type Question } from './tally-files';
import { tallyInParts } from './tally-parts';

export interface Counted {
  readonly tally: Tally;
  readonly notices: readonly string[];
}

type Watch = Pick<ReadOptions, 'signal' | 'onProgress'>;
type FullQuestion = Question & { readonly query: Query };

/** Fails with a `UserError` if the paths hold no log. */
export function readStatistics(
  paths: readonly string[],
  question: FullQuestion,
  watch: Watch = {},
): Promise<Counted> {
  const wantsModel = needsModel(question.query) || question.by.some((name) => fieldReader(name).needsModel);
  return (wantsModel ? countWithModel : countAlone)(paths, question, watch);
}

async function countWithModel(
  paths: readonly string[],
  { by, query, team }: FullQuestion,
  { signal, onProgress }: Watch,
): Promise<Counted> {
  const { files, dispose, ...read } = await readBundle(paths, {
    signal,
    onProgress,
    teamRules: team.teamRules,
  });
  try {
    const model = { ...read.model, ruleSettings: team.rules ?? {} };
    const tally = new Tally(by, model);
    const selection = compileQuery(query, model, team);
    const onBytes = progressOver(files, onProgress);
    await readSelection({ model, files }, selection, (record) => tally.add(record), { signal, onBytes });
    const usesTime = by.includes('minute') || query.since !== undefined || query.until !== undefined;
    const clockNotices = usesTime && model.clockNotice ? [model.clockNotice] : [];
    return { tally, notices: [...messagesOf(model), ...clockNotices] };
  } finally {
    dispose();
  }
}

async function countAlone(
  paths: readonly string[],
  question: Question,
  { signal, onProgress }: Watch,
): Promise<Counted> {
  const listing = await listBundle(paths, {
    signal,
    onProgress: (bytes) => onProgress?.({ stage: 'Unpacking', bytes, totalBytes: undefined }),
  });
  try {
    const onBytes = progressOver(listing.files, onProgress);
    const [only, another] = listing.files;
    const ofParts = only && !another && (await tallyInParts(only, question, { signal, onBytes }));
    if (ofParts) return { tally: ofParts, notices: messagesOf(listing) };
    const tallied = await tallyFiles(listing.files, question, { signal, onBytes });
    checkBundleSize(
      listOf(paths),
      sum(tallied, ({ textBytes }) => textBytes),
    );
    if (!tallied.some(({ hasRecords }) => hasRecords)) throw explainEmptiness(paths, listing, tallied[0]);
    const tally = new Tally(question.by);
    for (const one of tallied) tally.merge(one.tally);
    return { tally, notices: [...new Set([listing, ...tallied].flatMap(messagesOf))] };
  } finally {
    listing.dispose();
  }
}

function messagesOf({ losses }: { readonly losses: readonly Loss[] }): string[] {
  return losses.map(({ message }) => message);
}

function progressOver(
  files: readonly { readonly size: number }[],
  onProgress: Watch['onProgress'],
): (bytes: number) => void {
  const totalBytes = sum(files, ({ size }) => size);
  let bytes = 0;
  return (more) =>
    onProgress?.({ stage: 'Reading', bytes: Math.min(totalBytes, (bytes += more)), totalBytes });
}
