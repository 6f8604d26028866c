import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { compared } from '../compare/compared';
import { cleanContent, cleanerFor, renderReport } from '../features/report/report';
import type { Bundle } from '../model/bundle';
import { underConfig, type LogModel } from '../model/log-model';
import { SEVERITY_RANK } from '../rules/finding';
import { listOf } from '../text/phrases';
import { UserError } from '../user-error';
import { addBaselineCommand, CONFIG_HELP, configFor, readGoodRuns } from './baseline-command';
import { readInput } from './read-input';
import { print, usesColour, warn } from './terminal';
import { terminalReport } from './terminal-report';

const FORMATS = ['text', 'json', 'markdown', 'html'] as const;

interface ReportOptions {
  readonly format: (typeof FORMATS)[number];
  readonly failOn?: 'error' | 'warning';
  /** False after `--no-baseline`. */
  readonly baseline?: string[] | false;
  readonly config?: string;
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
        'exit with status 1 if a finding is this severe; with a baseline, a new or worse one',
      ).choices(['error', 'warning']),
    )
    .option(
      '--baseline <good>',
      'compare with a good run (a log, folder or archive) or a saved baseline; repeatable',
      (path, earlier: ReportOptions['baseline']) => [...(earlier || []), path],
    )
    .option('--no-baseline', 'do not use the baseline that the configuration names')
    .option('--config <file>', CONFIG_HELP)
    .option('--redact', 'also replace addresses, host names and e-mail addresses')
    .action(report);
  addBaselineCommand(program);
}

async function report(paths: string[], options: ReportOptions): Promise<void> {
  const config = await configFor(paths, options.config);
  const goodRuns = (options.baseline ?? config.baselines) || [];
  if (paths.includes('-') && goodRuns.includes('-'))
    throw new UserError('Standard input can be read only once: name a file for the run or for the baseline.');
  // First, so that a damaged baseline is refused before a large run is read.
  const baseline = goodRuns.length > 0 ? await readGoodRuns(goodRuns, config) : undefined;
  const bundle = await readInput(paths, { teamRules: config.teamRules, withTemplates: !!baseline });
  try {
    const model = underConfig(
      baseline ? compared(bundle.model, bundle.templates, baseline) : bundle.model,
      config,
    );
    for (const { message } of model.losses) warn(message);
    // Set first, so that a closed pipe does not open the gate.
    if (failsGate(model, options)) process.exitCode = 1;
    await print(await render({ ...bundle, model }, listOf(paths.map(nameOf)), options));
  } finally {
    bundle.dispose();
  }
}

function failsGate({ findings }: LogModel, { failOn }: ReportOptions): boolean {
  return (
    failOn !== undefined &&
    findings.some(
      ({ severity, change }) => change !== 'known' && SEVERITY_RANK[severity] >= SEVERITY_RANK[failOn],
    )
  );
}

function nameOf(path: string): string {
  return path === '-' ? 'Standard input' : basename(resolve(path));
}

async function render(bundle: Bundle, name: string, { format, redact }: ReportOptions): Promise<string> {
  const { model } = bundle;
  if (format === 'html')
    return (await import('../features/report/html')).htmlReport(bundle, name, cleanerFor(model, redact));
  if (format !== 'text') return renderReport(model, { format, name, redact });
  return terminalReport(cleanContent(model, cleanerFor(model, redact)), {
    hasColour: usesColour(),
    width: (process.stdout.isTTY && process.stdout.columns) || Infinity,
  });
}
