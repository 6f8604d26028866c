import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { reportContent } from '../features/report/content';
import { renderReport, reportMask } from '../features/report/report';
import type { Bundle } from '../model/bundle';
import { failsGate, type Threshold } from '../model/gate';
import { masked } from '../model/masking';
import { listOf } from '../text/phrases';
import { addBaselineCommand } from './baseline-command';
import { configOption, setUp, withRun, type SetupFlags } from './open';
import { print, usesColour, warn } from './terminal';
import { terminalReport } from './terminal-report';

const FORMATS = ['text', 'json', 'markdown', 'html'] as const;

interface ReportOptions extends SetupFlags {
  readonly format: (typeof FORMATS)[number];
  readonly failOn?: Threshold;
  readonly redact?: boolean;
}

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .description('say what went wrong and where the time went')
    .argument('<paths...>', 'logs, folders or archives; - reads standard input')
    .addOption(new Option('--format <format>', 'how to print it').choices(FORMATS).default('text'))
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
    await print(await render(run, listOf(paths.map(nameOf)), options));
  });
}

function nameOf(path: string): string {
  return path === '-' ? 'Standard input' : basename(resolve(path));
}

async function render(bundle: Bundle, name: string, { format, redact }: ReportOptions): Promise<string> {
  const { model } = bundle;
  if (format === 'html')
    return (await import('../features/report/html')).htmlReport(bundle, name, reportMask(model, redact));
  if (format !== 'text') return renderReport(model, { format, name, redact });
  return terminalReport(masked(reportContent(model), reportMask(model, redact)), {
    hasColour: usesColour(),
    width: (process.stdout.isTTY && process.stdout.columns) || Infinity,
  });
}
