// The model's way in, with progress and notices on standard error.
import { Option, type Command } from 'commander';
import { openRun, type OpenRun } from '../model/open-run';
import { loadSetup, setupNotices, type Setup } from '../model/setup';
import { warn, withProgress } from './terminal';

export interface SetupFlags {
  readonly config?: string | undefined;
  /** False after `--no-baseline`, and for a command that compares nothing. */
  readonly baseline?: readonly string[] | false | undefined;
}

const MAX_COMMAND_LENGTH = 95;
/** It means the same to every shell. */
const PLAIN_WORD = /^(?:-|[\w./][\w./:@+=-]*)$/;

export function configOption(): Option {
  return new Option(
    '--config <file>',
    "the team's configuration, instead of the .kube-klog.json in or above the working directory",
  );
}

export function redactOption(): Option {
  return new Option('--redact', 'also replace addresses, host names and e-mail addresses');
}

/** They decide the order of the findings, so every command that gives or takes an id has them. */
export function addSetupOptions(command: Command): Command {
  return command
    .option(
      '--baseline <good>',
      'compare with a good run (a log, folder or archive) or a saved baseline; repeatable',
      (path, earlier: SetupFlags['baseline']) => [...(earlier || []), path],
    )
    .option('--no-baseline', 'do not use the baseline that the configuration names')
    .addOption(configOption());
}

export function warnOfLosses({ model }: OpenRun): void {
  for (const { message } of model.losses) warn(message);
}

/** Another command on the same input. Ids hold only under the same configuration and good runs. */
export function commandFor(name: string, paths: readonly string[], { config, baseline }: SetupFlags): string {
  const command = (word: (path: string, placeholder: string) => string): string =>
    [
      `kube-klog ${name}`,
      ...(config === undefined ? [] : [`--config ${word(config, 'FILE')}`]),
      ...(baseline === false
        ? ['--no-baseline']
        : (baseline ?? []).map((path) => `--baseline ${word(path, 'GOOD')}`)),
      ...paths.map((path) => word(path, 'PATH')),
    ]
      .filter((words, index, all) => words !== all[index - 1])
      .join(' ');
  const whole = command((path, placeholder) => (PLAIN_WORD.test(path) ? path : placeholder));
  return whole.length <= MAX_COMMAND_LENGTH ? whole : command((_, placeholder) => placeholder);
}

export async function setUp(paths: readonly string[], { config, baseline }: SetupFlags): Promise<Setup> {
  const goodRuns = baseline === false ? [] : baseline;
  const setup = await withProgress((onProgress) =>
    loadSetup(paths, { config: { explicit: config, from: '.' }, goodRuns, onProgress }),
  );
  setupNotices(setup).forEach(warn);
  return setup;
}

/** The run's files are there for as long as the work takes. Input that holds no log is a `UserError`. */
export async function withRun<Result>(
  paths: readonly string[],
  setup: Setup,
  work: (run: OpenRun) => Promise<Result>,
): Promise<Result> {
  const run = await withProgress((onProgress) => openRun(paths, setup, { onProgress }));
  try {
    return await work(run);
  } finally {
    run.dispose();
  }
}
