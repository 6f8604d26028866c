import { EventEmitter, Uri, workspace, type TextDocument } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import {
  LANGUAGE_ID,
  LOG_READ_NOTIFICATION,
  type InitializationOptions,
  type Requests,
} from '../../server/src/protocol';

/** The language server. It starts with the first log, so ordinary text costs nothing. */
export class Server {
  private readonly logRead = new EventEmitter<Uri>();
  /** Fires each time a log has been read to its current end. */
  readonly onLogRead = this.logRead.event;
  private readonly client: LanguageClient;
  private starting: Promise<void> | undefined;
  private readonly listener = workspace.onDidOpenTextDocument((document) => this.startFor(document));

  constructor(module: string) {
    const initializationOptions: InitializationOptions = { rangeTokensOnly: true };
    this.client = new LanguageClient(
      'kubeKlog',
      'Kubernetes klog',
      { module, args: ['lsp'], transport: TransportKind.stdio },
      { documentSelector: [{ language: LANGUAGE_ID }], initializationOptions },
    );
    this.client.onNotification(LOG_READ_NOTIFICATION, ({ uri }: { uri: string }) =>
      this.logRead.fire(Uri.parse(uri)),
    );
    workspace.textDocuments.forEach((document) => this.startFor(document));
  }

  async request<Method extends keyof Requests>(
    method: Method,
    log: Uri,
    params: Omit<Requests[Method]['params'], 'uri'>,
  ): Promise<Requests[Method]['result']> {
    await this.start();
    return this.client.sendRequest(method, { ...params, uri: log.toString() });
  }

  async stop(): Promise<void> {
    this.listener.dispose();
    if (this.client.needsStop()) await this.client.stop();
  }

  private startFor({ languageId }: TextDocument): void {
    // The language client shows a failure to start by itself.
    if (languageId === LANGUAGE_ID) this.start().catch(() => undefined);
  }

  private start(): Promise<void> {
    return (this.starting ??= this.client.start());
  }
}
