import { sum } from 'd3-array';
import type { Command } from 'commander';
import type { Config } from '../config/config';
import { loadConfig } from '../config/load-config';
import { compileQuery } from '../features/query/query';
import { compileRecordQuery, needsModel } from '../features/query/record-conditions';
import { hostsOf } from '../features/record-source';
import type { Cleaner } from '../features/report/report';
import { selectRecords, type SelectedRecord } from '../features/query/select-records';
import { withLabel } from '../features/query/source-labels';
import type { Bundle, JoinedFile } from '../model/bundle';
import { readRecords } from '../model/read-records';
import type { Query } from '../protocol';
import { openSource, readFileBytes } from '../sources/log-source';
import { isLoneLog } from '../sources/lone-log';
import { nameOf } from '../sources/site';
import { createRedactor } from '../text/stand-ins';
import { addConditions } from './conditions';
import { printStream } from './print-stream';
import { readInput } from './read-input';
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
    .option('--config <file>', "a team's rules, in place of the nearest .kube-klog.json")
    .action(filter);
}

async function filter(paths: string[], { redact, config: explicit, ...query }: FilterOptions): Promise<void> {
  const config = await loadConfig({ explicit, near: [...paths.filter((path) => path !== '-'), '.'] });
  if (!(await printSelected(paths, query, config, !!redact))) warn('No record meets all of the conditions.');
}

/** Returns whether any record was printed. */
async function printSelected(
  paths: string[],
  query: Query,
  config: Config,
  redacts: boolean,
): Promise<boolean> {
  const [path = '-', another] = paths;
  const source =
    another === undefined && !needsModel(query) && (await isLoneLog(path)) && (await openSource(path));
  // The names of the nodes are learnt in a first reading, which a live pipe cannot wait for.
  if (source && !(redacts && source.size !== undefined)) {
    const selection = { includes: compileRecordQuery(query, config), lastOrdinal: Infinity };
    return printStream(source, selection, redacts ? createRedactor([]) : asItIs);
  }
  const { model, files, dispose } = await readInput(paths, { teamRules: config.teamRules });
  try {
    const bundle = { files, model: { ...model, ruleSettings: config.rules } };
    const redact = redacts ? createRedactor(hostsOf(model)) : asItIs;
    const file = loneLogOf(bundle, query);
    if (!file) return await printMerged(bundle, query, config, redact);
    const selection = compileQuery(query, bundle.model, config);
    if (selection.firstPass) await readRecords(file, selection.firstPass);
    const again = { name: nameOf(file), size: file.size, bytes: () => readFileBytes(file.diskPath) };
    return await printStream(again, selection, redact, model);
  } finally {
    dispose();
  }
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

async function printMerged(bundle: Bundle, query: Query, config: Config, redact: Cleaner): Promise<boolean> {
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
      ...config,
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
