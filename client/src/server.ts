import { EventEmitter, Uri, workspace, type TextDocument } from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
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
  private readonly restarted = new EventEmitter<void>();
  /** A new server process is sent the open documents again, and nothing else. */
  readonly onRestart = this.restarted.event;
  private hasRun = false;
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
    this.client.onDidChangeState(({ newState }) => {
      if (newState !== State.Running) return;
      if (this.hasRun) this.restarted.fire();
      this.hasRun = true;
    });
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
