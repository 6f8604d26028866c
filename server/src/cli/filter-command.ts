import { sum } from 'd3-array';
import type { Command } from 'commander';
import { compileQuery } from '../features/query/query';
import { compileRecordQuery, needsModel } from '../features/query/record-conditions';
import { selectRecords, type SelectedRecord } from '../features/query/select-records';
import { withLabel } from '../features/query/source-labels';
import type { Bundle, JoinedFile } from '../model/bundle';
import { maskFor, type Mask } from '../model/masking';
import { readRecords } from '../model/read-records';
import type { Setup } from '../model/setup';
import type { Query } from '../protocol';
import { openSource, readFileBytes } from '../sources/log-source';
import { isLoneLog } from '../sources/lone-log';
import { nameOf } from '../sources/site';
import { addConditions } from './conditions';
import { configOption, setUp, withRun } from './open';
import { printStream } from './print-stream';
import { print, Progress, warn } from './terminal';

interface FilterOptions extends Query {
  readonly redact?: boolean;
  readonly config?: string;
}

const PRINTED_AT_ONCE = 64 * 1024;

export function addFilterCommand(program: Command): void {
  const command = program
    .command('filter')
    .description('print the whole records that meet every condition, with several logs merged by time')
    .argument('<paths...>', 'logs, folders or archives; - reads standard input');
  addConditions(command)
    .option('--redact', 'mask credentials, and replace addresses and host names with stand-ins')
    .addOption(configOption())
    .action(filter);
}

async function filter(paths: string[], { redact, config, ...query }: FilterOptions): Promise<void> {
  const setup = await setUp(paths, { config, baseline: false });
  if (await printSelected(paths, query, setup, !!redact)) return;
  const { rules, path } = setup.config;
  const isOff = query.rule !== undefined && rules[query.rule] === 'off';
  warn(
    isOff
      ? `${path} turns ${query.rule} off, so it has no records.`
      : 'No record meets all of the conditions.',
  );
}

/** Returns whether any record was printed. */
async function printSelected(
  paths: string[],
  query: Query,
  setup: Setup,
  redacts: boolean,
): Promise<boolean> {
  const [path = '-', another] = paths;
  const source =
    another === undefined && !needsModel(query) && (await isLoneLog(path)) && (await openSource(path));
  // The names of the nodes are learnt in a first reading, which a live pipe cannot wait for.
  if (source && !(redacts && source.size !== undefined)) {
    const selection = { includes: compileRecordQuery(query, setup.config), lastOrdinal: Infinity };
    return printStream(source, selection, redacts ? maskFor(undefined, { redact: true }) : asItIs);
  }
  return withRun(paths, setup, async (run) => {
    const { model } = run;
    const redact = redacts ? maskFor(model, { redact: true }) : asItIs;
    const file = loneLogOf(run, query);
    if (!file) return printMerged(run, query, redact);
    const selection = compileQuery(query, model);
    if (selection.firstPass) await readRecords(file, selection.firstPass);
    const again = { name: nameOf(file), size: file.size, bytes: () => readFileBytes(file.diskPath) };
    return printStream(again, selection, redact, model);
  });
}

/** A story is told in time order even if its logs share a file, and a job's failed tasks are not among its lines. */
function loneLogOf({ model, files }: Bundle, { about, rule }: Query): JoinedFile | undefined {
  const needsMerge =
    model.isBundle ||
    files.some(({ role }) => role !== 'log' && (role !== 'job' || (about ?? rule) !== undefined)) ||
    (about !== undefined && model.logs.length > 1);
  return needsMerge ? undefined : files.find(({ isLog }) => isLog);
}

function asItIs(text: string): string {
  return text;
}

async function printMerged(bundle: Bundle, query: Query, redact: Mask): Promise<boolean> {
  const { losses, clockNotice } = bundle.model;
  [...losses.map(({ message }) => message), ...(clockNotice ? [clockNotice] : [])].forEach(warn);
  const passes = query.about === undefined ? 1 : 2;
  const progress = new Progress(passes * sum(bundle.files, ({ size }) => size), 'Selecting');
  let [bytes, pending, hasMatch] = [0, '', false];
  const take = async ({ text, label }: SelectedRecord): Promise<boolean> => {
    progress.clear();
    hasMatch = true;
    pending += withLabel(redact(text), redact(label));
    if (pending.length < PRINTED_AT_ONCE) return true;
    await print(pending);
    pending = '';
    return true;
  };
  try {
    await selectRecords(bundle, withObjectsIfAlone(bundle, query), take, {
      onBytes: (more) => progress.update((bytes += more)),
    });
  } finally {
    progress.clear();
  }
  await print(pending);
  return hasMatch;
}

/** Where there is no log, the objects are what was asked for. A query that names their files gets them. */
function withObjectsIfAlone({ files }: Bundle, query: Query): Query {
  return files.some(({ isLog }) => isLog) ? query : { ...query, paths: files.map(({ path }) => path) };
}
