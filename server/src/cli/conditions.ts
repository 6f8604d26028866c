// The flags that choose records, which `filter` and `stats` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseMinimumDuration } from '../features/query/record-conditions';
import { parseTarget } from '../features/query/story/mentions';
import { parseTypedTime } from '../features/query/typed-time';
import { LEVELS } from '../scan/header';
import { messageOf, UserError } from '../user-error';

/** Commander gives each under the name that it has in a `Query`. */
export function addConditions(command: Command): Command {
  const known = command.options.length;
  command
    .addOption(new Option('--level <level>', 'this level and worse').choices(LEVELS))
    .option(
      '--about <name>',
      'about this pod, workload, node, Service or image: NAME, NAMESPACE/NAME or KIND/NAMESPACE/NAME',
      checkedBy(parseTarget),
    )
    .option('--component <name>', 'written by this component, container or unit')
    .option('--rule <id>', "the records of this rule's findings")
    .option('--phase <name>', 'a phase, named as in the report')
    .option(
      '--since <time>',
      'from this time on the log\'s clock: 15:44, 15:44:41.516 or "2026-07-29 15:44"',
      checkedBy(parseTypedTime),
    )
    .option('--until <time>', 'up to this time', checkedBy(parseTypedTime))
    .option('--source <file>', 'written by this source file: dispatcher.go or dispatcher.go:210')
    .option('--contains <text>', 'with this text, in either case')
    .option('--requests', 'the requests that an API server logs at -v=3')
    .option(
      '--slower-than <duration>',
      'traces, or with --requests requests, that took at least this long: 500ms or 3s',
      checkedBy(parseMinimumDuration),
    )
    .option('--hide-routine', 'leave out the routine noise of start-up and shutdown');
  rejectRepeats(command, command.options.slice(known));
  return command;
}

/** Commander would keep the last value, and silently drop a condition. */
function rejectRepeats(command: Command, options: readonly Option[]): void {
  for (const option of options) {
    let isGiven = false;
    command.on(`option:${option.name()}`, () => {
      if (isGiven)
        throw new UserError(
          `--${option.name()} is given twice: give it once, or pipe one filter into another.`,
        );
      isGiven = true;
    });
  }
}

/** Rejects a bad value before a large file is read. */
function checkedBy(parse: (text: string) => unknown): (text: string) => string {
  return (text) => {
    try {
      parse(text);
      return text;
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
    return Number(text);
  };
}
