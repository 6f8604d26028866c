// From the paths that a user gives to a history. Only one run's tables are in memory at a time.
import { resolve, sep } from 'node:path';
import { rollup } from 'd3-array';
import { masked, maskFor } from '../../model/masking';
import { openRun, type RunOptions } from '../../model/open-run';
import { hostsOf } from '../../model/record-source';
import type { Setup } from '../../model/setup';
import type { History } from '../../protocol';
import { readReportFile } from '../../sources/own-files/saved-files';
import { listOf } from '../../text/phrases';
import { detach } from '../../text/safe-text';
import { createRedactor } from '../../text/stand-ins';
import { UserError } from '../../user-error';
import { renderReport } from '../report/report';
import { historyOf, type NamedRun } from './history';
import { summariseReport, type HostClues, type RunSummary } from './run-summary';

export interface HistoryOptions extends RunOptions {
  /** Also replaces addresses, host names and e-mail addresses, each by one stand-in for all the runs. */
  readonly redact?: boolean | undefined;
}

/** Each path is a log, a folder, an archive or a saved JSON report. Fails with a `UserError` if none can be used. */
export async function readHistory(
  paths: readonly string[],
  setup: Setup,
  { redact, ...options }: HistoryOptions = {},
): Promise<History> {
  const names = namesOf(paths);
  const runs = new Map<string, NamedRun>();
  const [failures, repeats]: [string[], string[]] = [[], []];
  const [nodes, texts] = [new Set<string>(), new Set<string>()];
  for (const [input, path] of paths.entries()) {
    options.signal?.throwIfAborted();
    const name = names[input] ?? path;
    try {
      const { hostClues, ...summary } = await readRun(path, setup, options);
      if (redact) {
        for (const node of hostClues.nodes) nodes.add(node);
        for (const text of hostClues.texts) texts.add(text);
      }
      const run = { ...summary, name, input };
      const known = runs.get(run.identity);
      if (known) repeats.push(name);
      // Only the run itself can be opened at its evidence.
      if (!known || (known.isSavedReport && !run.isSavedReport)) runs.set(run.identity, run);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.push(error.message.includes(name) ? error.message : `${name}: ${error.message}`);
    }
  }
  if (runs.size === 0) throw new UserError(`No run could be read. ${failures.slice(0, 3).join(' ')}`);
  const history = historyOf(
    [...runs.values()],
    [
      ...failures.map((failure) => `Left out: ${failure}`),
      ...(repeats.length > 0 ? [`Given twice, and counted once: ${listOf([...new Set(repeats)])}.`] : []),
    ],
  );
  // Stand-ins are numbered as they appear, so rows are matched first, by what the runs really said.
  return masked(history, redact ? createRedactor(nodes, texts) : maskFor(undefined));
}

async function readRun(
  path: string,
  setup: Setup,
  options: RunOptions,
): Promise<RunSummary & { isSavedReport: boolean; hostClues: HostClues }> {
  const saved = await readReportFile(path);
  if (saved !== undefined) return { ...summariseReport(saved, path), isSavedReport: true };
  const run = await openRun([path], setup, options);
  try {
    const report: unknown = JSON.parse(renderReport(run.model, { format: 'json', name: path }));
    const summary = summariseReport(report, path);
    const hostClues = { ...summary.hostClues, nodes: hostsOf(run.model).map(detach) };
    return { ...summary, hostClues, isSavedReport: false };
  } finally {
    run.dispose();
  }
}

/** The shortest ends of the paths that tell them apart, since CI gives each run's files the same names. */
function namesOf(paths: readonly string[]): string[] {
  const parts = paths.map((path) => (path === '-' ? ['Standard input'] : resolve(path).split(sep)));
  const distinct = [...new Map(parts.map((own) => [own.join('/'), own])).values()];
  const countsByDepth = new Map<number, Map<string, number>>();
  const sharers = (own: readonly string[], depth: number): number => {
    const endOf = (some: readonly string[]): string => some.slice(-depth).join('/');
    const counts = countsByDepth.get(depth) ?? rollup(distinct, (alike) => alike.length, endOf);
    countsByDepth.set(depth, counts);
    return counts.get(endOf(own)) ?? 0;
  };
  return parts.map((own) =>
    own.slice(-1 - own.findIndex((_, index) => sharers(own, index + 1) === 1)).join('/'),
  );
}
