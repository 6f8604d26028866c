import { commands, Uri, workspace, type ExtensionContext } from 'vscode';
import { version } from '../../package.json';
import { offerAgentServer } from './agent-server';
import { Bundles } from './bundles/bundles';
import { registerCommands } from './commands';
import { registerCompressedLogs } from './detection/compressed-logs';
import { Comparisons, savedGoodRuns } from './comparison/comparisons';
import { ConfigFiles } from './settings/config-files';
import { CurrentLog } from './logs/current-log';
import { Detection } from './detection/detection';
import { DiskLogs } from './logs/disk-logs';
import { EntryFiles } from './views/entry-files';
import { FlattenedLogs } from './detection/flattened-logs';
import { Follow } from './logs/follow';
import { LogTree } from './tree/log-tree';
import { LogWatchers } from './logs/log-watchers';
import { Logs } from './logs/logs';
import { OverviewPanels } from './overview/overview-panels';
import { Problems } from './problems/problems';
import { RecordMark } from './logs/record-mark';
import { Server } from './logs/server';
import { StatusItem } from './problems/status-item';
import { isSame } from './workbench/tabs';
import { ViewFiles } from './views/view-files';
import { Views } from './views/views';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const { extensionUri, workspaceState } = context;
  const executable = context.asAbsolutePath('dist/kube-klog.js');
  server = new Server(executable, () => savedGoodRuns(workspaceState));
  const diskLogs = new DiskLogs(server);
  const bundles = new Bundles(server, workspaceState);
  const logs = new Logs(server, diskLogs);
  const comparisons = new Comparisons(logs, workspaceState);
  const viewFiles = new ViewFiles(logs);
  const entryFiles = new EntryFiles(logs);
  const mark = new RecordMark();
  const views = new Views(logs, diskLogs, viewFiles, mark);
  const panels = new OverviewPanels(extensionUri, logs, views, bundles, comparisons);
  const current = new CurrentLog(server, diskLogs, bundles, panels);
  const follow = new Follow(workspaceState, diskLogs, entryFiles, views);
  context.subscriptions.push(
    diskLogs,
    bundles,
    viewFiles,
    panels,
    current,
    follow,
    entryFiles,
    mark,
    new LogWatchers(),
    new ConfigFiles(server),
    new Detection(),
    new FlattenedLogs(current, views),
    new Problems(server, current),
    new LogTree(current, diskLogs),
    new StatusItem(current),
    registerCompressedLogs(),
    ...offerAgentServer(executable, version),
    ...registerCommands({
      extensionUri,
      server,
      logs,
      diskLogs,
      bundles,
      comparisons,
      current,
      views,
      panels,
      follow,
    }),
  );
  // As `npm start` opens it.
  if (!bundles.uri && isSame(workspace.workspaceFolders?.[0]?.uri, Uri.joinPath(extensionUri, 'samples')))
    void commands.executeCommand('kubeKlog.openSampleBundle');
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
