import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { renderReport, reportMask } from '../features/report/report';
import type { Bundle } from '../model/bundle';
import { failsGate, type Threshold } from '../model/gate';
import { listOf } from '../text/phrases';
import { addBaselineCommand } from './baseline-command';
import { commandFor, configOption, setUp, withRun, type SetupFlags } from './open';
import { print, terminalLayout, warn } from './terminal';

const FORMATS = ['text', 'json', 'markdown', 'html'] as const;

interface ReportOptions extends SetupFlags {
  readonly format: (typeof FORMATS)[number];
  readonly failOn?: Threshold;
  readonly redact?: boolean;
  readonly all?: boolean;
}

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .description('say what went wrong and where the time went')
    .argument('<paths...>', 'logs, folders or archives; - reads standard input')
    .addOption(new Option('--format <format>', 'how to print it').choices(FORMATS).default('text'))
    .option('--all', 'list every finding in full, and the phases, processes, traces and logs')
    .addOption(
      new Option(
        '--fail-on <severity>',
        'exit with status 1 if a finding is this severe; with a baseline, a new or worse one. Lost evidence fails too',
      ).choices(['error', 'warning']),
    )
    .option(
      '--baseline <good>',
      'compare with a good run (a log, folder or archive) or a saved baseline; repeatable',
      (path, earlier: ReportOptions['baseline']) => [...(earlier || []), path],
    )
    .option('--no-baseline', 'do not use the baseline that the configuration names')
    .addOption(configOption())
    .option('--redact', 'also replace addresses, host names and e-mail addresses')
    .action(report);
  addBaselineCommand(program);
}

async function report(paths: string[], options: ReportOptions): Promise<void> {
  await withRun(paths, await setUp(paths, options), async (run) => {
    for (const { message } of run.model.losses) warn(message);
    // Set first, so that a closed pipe does not open the gate.
    if (options.failOn && failsGate(run.model, options.failOn)) process.exitCode = 1;
    await print(await render(run, paths, options));
  });
}

function nameOf(path: string): string {
  return path === '-' ? 'Standard input' : basename(resolve(path));
}

async function render(bundle: Bundle, paths: readonly string[], options: ReportOptions): Promise<string> {
  const { model } = bundle;
  const { format, redact, all } = options;
  const name = listOf(paths.map(nameOf));
  if (format === 'html')
    return (await import('../features/report/html')).htmlReport(bundle, name, reportMask(model, redact));
  const showCommand = commandFor('show', paths, options);
  return renderReport(model, { format, name, redact, all, layout: terminalLayout(), showCommand });
}
