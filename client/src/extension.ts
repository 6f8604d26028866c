import type { ExtensionContext } from 'vscode';
import { registerCommands } from './commands';
import { CurrentLog } from './current-log';
import { Detection } from './detection';
import { DiskLogs } from './disk-logs';
import { FlattenedLogs } from './flattened-logs';
import { Follow } from './follow';
import { LogTree } from './log-tree';
import { OverviewPanels } from './overview-panels';
import { Server } from './server';
import { StatusItem } from './status-item';
import { Views } from './views';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context.asAbsolutePath('dist/kube-klog.js'));
  const diskLogs = new DiskLogs(server);
  const current = new CurrentLog(server, diskLogs);
  const views = new Views(server, diskLogs);
  const panels = new OverviewPanels(context.extensionUri, server, views);
  const follow = new Follow(current);
  context.subscriptions.push(
    diskLogs,
    current,
    views,
    panels,
    follow,
    new Detection(),
    new FlattenedLogs(current, views),
    new LogTree(current, diskLogs),
    new StatusItem(current),
    ...registerCommands({
      extensionUri: context.extensionUri,
      server,
      diskLogs,
      current,
      views,
      panels,
      follow,
    }),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
