import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';

export interface PageSource {
  /** Of its script and its styles in `dist`. */
  readonly name: 'overview' | 'history';
  readonly title: string;
  /** What it says until its script has something to show. */
  readonly placeholder: string;
  readonly log?: Uri;
}

/** The page may load its own script and styles, and nothing else. */
export function loadPage(
  webview: Webview,
  extensionUri: Uri,
  { name, title, placeholder, log }: PageSource,
): void {
  const [nonce, assets] = [randomUUID(), Uri.joinPath(extensionUri, 'dist')];
  const asset = (ending: string): string =>
    webview.asWebviewUri(Uri.joinPath(assets, name + ending)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('.css')}">
    <title>${title}</title>
  </head>
  <body data-log="${encodeURIComponent(log?.toString() ?? '')}">
    <main>${placeholder}</main>
    <script nonce="${nonce}" src="${asset('.js')}"></script>
  </body>
</html>`;
}
