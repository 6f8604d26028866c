import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { githubAnnotations } from '../features/ci/github';
import { reportMask } from '../features/report/report';
import { failsGate, type Threshold } from '../model/gate';
import { writeWhole } from '../sources/own-files/output-file';
import { checkReportOutput } from '../sources/own-files/report-file';
import { listOf } from '../text/phrases';
import { addBaselineCommand } from './baseline-command';
import {
  addSetupOptions,
  commandFor,
  redactOption,
  setUp,
  warnOfLosses,
  withRun,
  type SetupFlags,
} from './open';
import { formatOfFile, reportIn } from './report-formats';
import { print, stdout, terminalLayout } from './terminal';

const FORMATS = ['text', 'json', 'markdown', 'html', 'github', 'junit'] as const;

interface ReportOptions extends SetupFlags {
  readonly format: (typeof FORMATS)[number];
  readonly output?: readonly string[];
  readonly failOn?: Threshold;
  readonly redact?: boolean;
  readonly all?: boolean;
}

export function addReportCommands(program: Command): void {
  const command = program
    .command('report')
    .description('say what went wrong and where the time went')
    .argument('<paths...>', 'logs, folders or archives; - reads standard input')
    .addOption(new Option('--format <format>', 'how to print it').choices(FORMATS).default('text'))
    .option(
      '--output <file>',
      'also write it to a file that ends in .txt, .md, .json, .html or .xml (JUnit); repeatable',
      (path, earlier: ReportOptions['output']) => [...(earlier ?? []), path],
    )
    .option('--all', 'list every finding in full, and the phases, processes, traces and logs')
    .addOption(
      new Option(
        '--fail-on <severity>',
        'exit with status 1 if a finding is this severe; with a baseline, a new or worse one. Lost evidence fails too',
      ).choices(['error', 'warning']),
    );
  addSetupOptions(command).addOption(redactOption()).action(report);
  addBaselineCommand(program);
}

async function report(paths: string[], options: ReportOptions): Promise<void> {
  const { format, failOn, redact, all, output = [] } = options;
  const files = output.map((path) => ({ path, format: formatOfFile(path) }));
  const setup = await setUp(paths, options);
  const inputs = [...paths, ...setup.goodRuns.map(({ path }) => path), ...setup.leftOut];
  const checkFiles = async (): Promise<void> => {
    for (const path of output) await checkReportOutput(path, inputs.concat(setup.config.path ?? []));
  };
  await checkFiles();
  await withRun(paths, setup, async (run) => {
    const { model } = run;
    warnOfLosses(run);
    // The status and the files come first, since a closed pipe ends the program.
    if (failOn && failsGate(model, failOn)) process.exitCode = 1;
    const name = listOf(paths.map(nameOf));
    const shared = { name, failOn, redact, all, showCommand: commandFor('show', paths, options) };
    // Reading takes a while, in which a file may have appeared.
    await checkFiles();
    for (const file of files) await writeWhole(file.path, await reportIn(file.format, run, shared));
    await print(
      await reportIn(format === 'github' ? 'text' : format, run, { ...shared, layout: terminalLayout() }),
    );
    if (format === 'github') stdout().write(githubAnnotations(model, reportMask(model, redact)));
  });
}

function nameOf(path: string): string {
  return path === '-' ? 'Standard input' : basename(resolve(path));
}
