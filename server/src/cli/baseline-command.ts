import type { Command } from 'commander';
import type { Baseline } from '../compare/baseline';
import { loadBaseline } from '../compare/load-baseline';
import type { Config } from '../config/config';
import { loadConfig } from '../config/load-config';
import { checkOutput, writeBaselineFile } from '../sources/baseline-file';
import { countOf, listOf } from '../text/phrases';
import { printable } from '../text/safe-text';
import { print, warn, withProgress } from './terminal';

interface BaselineOptions {
  readonly output: string;
  readonly config?: string;
}

export const CONFIG_HELP = "the team's configuration, instead of the nearest .kube-klog.json";

export function addBaselineCommand(program: Command): void {
  program
    .command('baseline')
    .description('save what good runs have in common, for report --baseline')
    .argument('<good...>', 'each one good run (a log, folder or archive), or a saved baseline')
    .requiredOption('--output <file>', 'where to save it')
    .option('--config <file>', CONFIG_HELP)
    .action(saveBaseline);
}

/** The nearest to the first input, or else to the working directory. */
export function configFor(paths: readonly string[], explicit: string | undefined): Promise<Config> {
  return loadConfig({ explicit, near: [...paths.slice(0, 1), '.'] });
}

export function readGoodRuns(paths: readonly string[], { teamRules }: Config): Promise<Baseline> {
  return withProgress((onProgress) => loadBaseline(paths, { teamRules, onNotice: warn, onProgress }));
}

async function saveBaseline(paths: string[], { output, config }: BaselineOptions): Promise<void> {
  await checkOutput(output);
  const baseline = await readGoodRuns(paths, await configFor(paths, config));
  const { formatBaseline } = await import('../compare/saved-baseline');
  await writeBaselineFile(output, formatBaseline(baseline));

  const { runs, findings, phases, messages, hasAllMessages } = baseline;
  const errors = findings.filter(({ severity }) => severity === 'error').map(({ key }) => key);
  if (errors.length > 0) warn(`The good runs have errors, which will count as known: ${listOf(errors)}.`);
  if (!hasAllMessages) warn('The good runs have too many different messages, and some were left out.');
  const held = [
    countOf(findings.length, 'finding'),
    countOf(phases.length, 'phase'),
    countOf(messages.length, 'message'),
  ];
  await print(`Saved ${countOf(runs, 'good run')} to ${printable(output)}: ${listOf(held)}.\n`);
}
