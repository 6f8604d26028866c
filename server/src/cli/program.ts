import { Command, CommanderError, Option } from 'commander';
import { printable } from '../text/safe-text';
import { messageOf } from '../user-error';
import { addFilterCommand } from './filter-command';
import { addHistoryCommand } from './history-command';
import { addObjectsCommand } from './objects-command';
import { addReportCommands } from './report-command';
import { addShowCommand } from './show-command';
import { addStatsCommand } from './stats-command';
import { stdout, warn } from './terminal';

export interface ProgramParts {
  readonly version: string;
  readonly startLanguageServer: () => Promise<void>;
  readonly startMcpServer: (folders: readonly string[]) => Promise<void>;
}

const BAD_INPUT_STATUS = 2;

export async function runProgram(argv: readonly string[], parts: ProgramParts): Promise<void> {
  try {
    await defineProgram(parts).parseAsync(argv);
  } catch (error) {
    // By name, since the servers' bundle has a class of its own.
    if (error instanceof Error && error.name === 'UserError') warn(error.message);
    // Commander has already printed its own message, or the help.
    else if (!(error instanceof CommanderError)) warn(`Unexpected failure: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT_STATUS;
  }
}

function defineProgram({ version, startLanguageServer, startMcpServer }: ProgramParts): Command {
  const program = new Command('kube-klog')
    .description('Explains the logs that Kubernetes components write.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdout().write(text),
      outputError: (text, write) => write(printable(text)),
    })
    .showHelpAfterError('Add --help to see what is accepted.');

  addReportCommands(program);
  addShowCommand(program);
  addObjectsCommand(program);
  addFilterCommand(program);
  addStatsCommand(program);
  addHistoryCommand(program);

  program
    .command('mcp')
    .description('serve these commands to a coding agent, over standard input and output')
    .argument('[folders...]', 'nothing outside them is read', ['.'])
    .action((folders: string[]) => startMcpServer(folders));

  program
    .command('lsp')
    .description('run the language server for any editor')
    .option('--stdio', 'talk over standard input and output (the only transport)')
    // Clients pass their own id, so that the server can exit if they die.
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(() => {
      // An editor that goes away closes the pipe, which is no error.
      stdout();
      return startLanguageServer();
    });
  return program;
}
