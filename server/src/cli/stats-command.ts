import { InvalidArgumentError, Option, type Command } from 'commander';
import { BUILT_IN_FIELDS, checkFields, describeGaps, MAX_FIELDS } from '../features/statistics/checks';
import { readStatistics } from '../features/statistics/read-statistics';
import { MAX_GROUPS } from '../features/statistics/tally';
import type { Query } from '../protocol';
import { addConditions } from './conditions';
import { configOption, setUp } from './open';
import { statisticsAsCsv, statisticsAsJson, statisticsAsTable } from './statistics-formats';
import { print, terminalLayout, warn, withProgress } from './terminal';

const FORMATS = ['text', 'json', 'csv'] as const;
const MAX_TABLE_ROWS = 100;

interface StatsOptions extends Query {
  readonly by: readonly string[];
  readonly format: (typeof FORMATS)[number];
  readonly config?: string;
  readonly redact?: boolean;
}

export function addStatsCommand(program: Command): void {
  const command = program
    .command('stats')
    .description('count the records that meet every condition, and say how long their requests took')
    .argument('<paths...>', 'logs, folders or archives; - reads standard input')
    .requiredOption(
      '--by <fields>',
      `what to count by, with commas between: ${BUILT_IN_FIELDS.join(', ')}, or any key of a structured record`,
      addFields,
    )
    .addOption(new Option('--format <format>', 'how to print it').choices(FORMATS).default('text'));
  addConditions(command)
    .option('--redact', 'also replace addresses, host names and e-mail addresses')
    .addOption(configOption())
    .action(stats);
}

function addFields(text: string, earlier: readonly string[] = []): string[] {
  const names = [...new Set([...earlier, ...text.split(',').map((name) => name.trim())])];
  if (names.includes('') || names.length > MAX_FIELDS)
    throw new InvalidArgumentError(`Name 1 to ${MAX_FIELDS} fields, as in client,verb.`);
  return names;
}

async function stats(paths: string[], { by, format, config, redact, ...query }: StatsOptions): Promise<void> {
  const setup = await setUp(paths, { config, baseline: false });
  const maxRows = format === 'text' ? MAX_TABLE_ROWS : MAX_GROUPS;
  const { statistics, notices } = await withProgress((onProgress) =>
    readStatistics(paths, setup, { by, query, maxRows, redact }, { onProgress }),
  );
  notices.forEach(warn);
  checkFields(statistics, by, query);

  if (format === 'json') await print(statisticsAsJson(statistics));
  else if (format === 'csv') await print(statisticsAsCsv(statistics, by));
  else if (statistics.total > 0) {
    const width = (process.stdout.isTTY && process.stdout.columns) || Infinity;
    await print(statisticsAsTable(statistics, by, { ...terminalLayout(), width }));
  }
  describeGaps(statistics, query).forEach(warn);
}
