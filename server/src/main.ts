// The one executable. It joins the two shells, which never import each other.
import { version } from '../../package.json';
import { runProgram } from './cli/program';

void runProgram(process.argv, {
  version,
  // Loaded on demand, so that a report does not pay for the LSP library.
  startLanguageServer: async () => (await import('./lsp/server')).startLanguageServer(version),
});
