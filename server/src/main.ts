// The one executable, and the script of its worker threads. It joins the shells, which never import each other.
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { version } from '../../package.json';
import { runProgram } from './cli/program';
import { tallyTask } from './features/statistics/tally-files';
import { THREAD_NAME } from './lsp/threads/name';
import { scanTask } from './model/scan-file';
import { serveTasks } from './model/workers';

const port = workerData === THREAD_NAME && parentPort;

if (port) void import('./servers').then(({ serveThread }) => serveThread(port));
else if (!isMainThread) void serveTasks([scanTask, tallyTask]);
else
  void runProgram(process.argv, {
    version,
    startLanguageServer: async () => (await import('./servers')).startLanguageServer(version),
    startMcpServer: async (folders) => (await import('./servers')).startMcpServer(version, folders),
  });
