// Show History: several runs side by side, whose cells open their run at the evidence.
import { commands, ProgressLocation, ViewColumn, window, type Uri } from 'vscode';
import type { History, HistoryRun, MessageFromHistory, Spot } from '../../../server/src/protocol';
import { openBundle, type BundleParts } from '../bundles/bundle-commands';
import { bundleOf } from '../bundles/bundles';
import { givenOrPicked } from '../comparison/run-picker';
import type { Server } from '../logs/server';
import { showFailure } from '../workbench/messages';
import { loadPage } from '../workbench/page-html';
import { isSame } from '../workbench/tabs';

interface Parts extends BundleParts {
  readonly extensionUri: Uri;
  readonly server: Server;
}

const VIEW_TYPE = 'kubeKlog.history';

export async function showHistory(parts: Parts, given: unknown, selected: unknown): Promise<void> {
  const runs = await givenOrPicked('Show History', given, selected);
  if (runs.some(({ scheme }) => scheme !== 'file'))
    throw new Error('Runs are read from disk, and one of these is not on one. Download it first.');
  const history = await read(parts.server, runs);
  if (!history) return;
  const panel = window.createWebviewPanel(VIEW_TYPE, 'History', ViewColumn.Active);
  panel.webview.onDidReceiveMessage((message: MessageFromHistory) => {
    // A page starts empty each time that it is shown.
    if (message.type === 'ready') return void panel.webview.postMessage(history);
    const run = history.runs[message.run];
    const root = run && runs[run.input];
    if (root) open(parts, root, run, message.spot).catch(showFailure);
  });
  loadPage(panel.webview, parts.extensionUri, { name: 'history', title: 'History', placeholder: '' });
}

/** Undefined if there is nothing to read, or the user cancels. */
async function read(server: Server, runs: readonly Uri[]): Promise<History | undefined> {
  const [first] = runs;
  if (!first) return undefined;
  const progress = { title: 'Reading the runs', location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(progress, (_, token) =>
    server.request('kubeKlog/history', first, { runs: runs.map(String) }, token).catch((error: unknown) => {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }),
  );
}

async function open(
  parts: Parts,
  root: Uri,
  { isSavedReport }: HistoryRun,
  spot: Spot | undefined,
): Promise<void> {
  // A saved report is all that is left of its run.
  if (isSavedReport) return commands.executeCommand('vscode.open', root, ViewColumn.Beside);
  if (!spot) return openBundle(parts, root);
  const bundle = bundleOf([root]);
  if (!isSame(parts.bundles.uri, bundle)) await parts.bundles.open(bundle);
  await parts.views.reveal(bundle, spot, true);
}
