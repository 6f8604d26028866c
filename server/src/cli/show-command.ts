import type { Command } from 'commander';
import { reportMask } from '../features/report/report';
import { pageAsText } from '../features/show/page';
import { DEFAULT_CONTEXT, show } from '../features/show/show';
import { UserError } from '../user-error';
import { wholeNumber } from './conditions';
import {
  addSetupOptions,
  commandFor,
  redactOption,
  setUp,
  warnOfLosses,
  withRun,
  type SetupFlags,
} from './open';
import { print, terminalLayout } from './terminal';

interface ShowFlags extends SetupFlags {
  readonly context: number;
  readonly redact?: boolean;
}

export function addShowCommand(program: Command): void {
  const command = program
    .command('show')
    .description('look closer at one finding or object: why, its records, its state and what to do')
    .usage('[options] <paths...> <what>')
    .argument(
      '<paths...>',
      "logs, folders or archives, and last what to show: F1, a finding's key, KIND/NAMESPACE/NAME or KIND/NAME",
    )
    .option(
      '--context <count>',
      'how many records to print around each cited one',
      wholeNumber(0),
      DEFAULT_CONTEXT,
    );
  addSetupOptions(command).addOption(redactOption()).action(showOne);
}

async function showOne(words: string[], flags: ShowFlags): Promise<void> {
  const [paths, what = ''] = [words.slice(0, -1), words.at(-1)];
  if (paths.length === 0)
    throw new UserError('Give the logs, and then what to show: kube-klog show PATH F1.');
  await withRun(paths, await setUp(paths, flags), async (run) => {
    warnOfLosses(run);
    const page = await show(run, what, {
      mask: reportMask(run.model, flags.redact),
      context: flags.context,
      filterCommand: commandFor('filter', paths, flags),
    });
    await print(pageAsText(page, terminalLayout()));
  });
}
