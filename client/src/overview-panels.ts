// One overview page for each log, beside it.
import { randomUUID } from 'node:crypto';
import { Uri, ViewColumn, window, type TextEditor, type Webview, type WebviewPanel } from 'vscode';
import type { MessageFromPage, MessageToPage } from '../../server/src/protocol';
import { showFailure } from './messages';
import { OverviewFeed } from './overview-feed';
import type { Server } from './server';
import { Subscriber } from './subscriber';
import { fileNameOf, isSame } from './tabs';
import type { Views } from './views';

export class OverviewPanels extends Subscriber {
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: Server,
    private readonly views: Views,
  ) {
    super();
    this.keep(
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => void this.sendCursor(textEditor).catch(showFailure),
      ),
    );
  }

  show(log: Uri): void {
    const existing = this.panels.get(log.toString());
    if (existing) return existing.reveal();
    const assets = Uri.joinPath(this.extensionUri, 'dist');
    const panel = window.createWebviewPanel(
      'kubeKlog.overview',
      `Overview: ${fileNameOf(log)}`,
      ViewColumn.Beside,
      {
        enableScripts: true,
        localResourceRoots: [assets],
      },
    );
    const feed = new OverviewFeed(this.server, log, (overview) =>
      post(panel, { type: 'overview', name: fileNameOf(log), overview }),
    );
    this.panels.set(log.toString(), panel);
    panel.onDidDispose(() => {
      feed.dispose();
      this.panels.delete(log.toString());
    });
    panel.webview.onDidReceiveMessage((message: MessageFromPage) =>
      this.receive(log, feed, message).catch(showFailure),
    );
    panel.webview.html = pageHtml(panel.webview, assets);
  }

  close(log: Uri): void {
    this.panels.get(log.toString())?.dispose();
  }

  private async receive(log: Uri, feed: OverviewFeed, message: MessageFromPage): Promise<void> {
    // The page keeps the focus, so that the keyboard can go on to the next item.
    if (message.type === 'reveal') return this.views.reveal(log, message.spot, message.timeMs, true);
    if (message.type === 'openStretch') return this.views.openStretch(log, message.since, message.until);
    feed.refresh();
    const editor = window.visibleTextEditors.find(({ document }) => isSame(document.uri, log));
    if (editor) await this.sendCursor(editor);
  }

  private async sendCursor({ document, selection }: TextEditor): Promise<void> {
    const key = document.uri.toString();
    if (!this.panels.has(key)) return;
    const { line, character } = selection.active;
    const timeMs = await this.server.request('kubeKlog/timeAt', document.uri, {
      position: { line, character },
    });
    post(this.panels.get(key), { type: 'cursor', timeMs });
  }
}

function post(panel: WebviewPanel | undefined, message: MessageToPage): void {
  void panel?.webview.postMessage(message);
}

function pageHtml(webview: Webview, assets: Uri): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('overview.css')}">
    <title>Overview</title>
  </head>
  <body>
    <main>Reading the log…</main>
    <script nonce="${nonce}" src="${asset('overview.js')}"></script>
  </body>
</html>`;
}
