import { Option, type Command } from 'commander';
import { listObjects, type ObjectQuery } from '../features/objects/list-objects';
import { objectsAsText, objectsInJson } from '../features/objects/object-tables';
import { reportMask } from '../features/report/report';
import { addSetupOptions, redactOption, setUp, warnOfLosses, withRun, type SetupFlags } from './open';
import { print, terminalLayout } from './terminal';

const FORMATS = ['text', 'json'] as const;

interface ObjectsFlags extends SetupFlags, ObjectQuery {
  readonly format: (typeof FORMATS)[number];
  readonly redact?: boolean;
}

export function addObjectsCommand(program: Command): void {
  const command = program
    .command('objects')
    .description("list the cluster's objects, as kubectl get would")
    .argument('<paths...>', 'logs, folders or archives; - reads standard input')
    .option('--unwell', 'only those that are not ready, or have an error that goes on')
    .option('--kind <kind>', 'only this kind, by any name that kubectl takes: pods, deploy, events')
    .option('-n, --namespace <namespace>', 'only this namespace')
    .addOption(new Option('--format <format>', 'how to print them').choices(FORMATS).default('text'));
  addSetupOptions(command).addOption(redactOption()).action(objects);
}

async function objects(paths: string[], flags: ObjectsFlags): Promise<void> {
  await withRun(paths, await setUp(paths, flags), async (run) => {
    warnOfLosses(run);
    const list = listObjects(run.model, flags, reportMask(run.model, flags.redact));
    await print(flags.format === 'json' ? objectsInJson(list) : objectsAsText(list, flags, terminalLayout()));
  });
}
