// A language client for a real server process.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createMessageConnection } from 'vscode-languageserver/node';
import { ROOT } from './logs.mjs';

export const EXECUTABLE = join(ROOT, 'dist/kube-klog.js');

/** What VS Code declares, as far as the server asks. */
export const RICH_CLIENT = {
  window: { workDoneProgress: true },
  textDocument: {
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [24] } },
    hover: { contentFormat: ['markdown', 'plaintext'] },
    publishDiagnostics: { relatedInformation: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
};

/** With null for its capabilities, it is not initialized. */
export async function startServer({
  capabilities = RICH_CLIENT,
  nodeFlags = [],
  executable = EXECUTABLE,
  rootUri = null,
} = {}) {
  const child = spawn(process.execPath, [...nodeFlags, executable, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const events = new EventEmitter();
  const diagnostics = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (published) => {
    diagnostics.set(published.uri, published.diagnostics);
    events.emit('diagnostics');
  });
  connection.listen();
  if (capabilities) {
    await connection.sendRequest('initialize', { processId: process.pid, rootUri, capabilities });
    await connection.sendNotification('initialized', {});
  }

  return {
    child,
    connection,
    request: (method, uri, params) =>
      connection.sendRequest(method, { uri, textDocument: { uri }, ...params }),
    open(uri, text) {
      diagnostics.delete(uri);
      return connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'kube-klog', version: 1, text },
      });
    },
    edit: (uri, start, end, text) =>
      connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version: 2 },
        contentChanges: [{ range: { start, end }, text }],
      }),
    close: (uri) => connection.sendNotification('textDocument/didClose', { textDocument: { uri } }),
    configure: (kubeKlog) =>
      connection.sendNotification('workspace/didChangeConfiguration', { settings: { kubeKlog } }),
    /** Waits until a document's diagnostics meet a condition. */
    async diagnostics(uri, condition = () => true) {
      while (!diagnostics.has(uri) || !condition(diagnostics.get(uri))) await once(events, 'diagnostics');
      return diagnostics.get(uri);
    },
    stop() {
      connection.dispose();
      child.kill();
    },
  };
}
