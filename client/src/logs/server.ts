import {
  CancellationTokenSource,
  Disposable,
  EventEmitter,
  Uri,
  workspace,
  type Diagnostic,
  type TextDocument,
} from 'vscode';
import { DocumentSymbolRequest, LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import {
  LANGUAGE_ID,
  LOG_READ_NOTIFICATION,
  LOG_REPLACED_NOTIFICATION,
  type InitializationOptions,
  type LogRead,
  type Requests,
} from '../../../server/src/protocol';
import { isSame } from '../workbench/tabs';

const DOCUMENT_SELECTOR = [{ language: LANGUAGE_ID }];

/** The language server. It starts with the first log, so ordinary text costs nothing. */
export class Server {
  private readonly logRead = new EventEmitter<LogRead>();
  /** Fires each time a log has been read to its current end. */
  readonly onLogRead = this.logRead.event;
  private readonly logReplaced = new EventEmitter<{ uri: string }>();
  private readonly restarted = new EventEmitter<void>();
  /** A new server process is sent the open documents again, and nothing else. */
  readonly onRestart = this.restarted.event;
  private readonly diagnosed = new EventEmitter<{ uri: Uri; diagnostics: readonly Diagnostic[] }>();
  /** The listener shows them: the language client does not. */
  readonly onDiagnostics = this.diagnosed.event;
  private hasRun = false;
  private readonly client: LanguageClient;
  private starting: Promise<void> | undefined;
  private readonly listener = workspace.onDidOpenTextDocument((document) => this.startFor(document));

  constructor(module: string, savedGoodRuns: () => InitializationOptions['goodRuns']) {
    const initializationOptions = (): InitializationOptions => ({
      rangeTokensOnly: true,
      goodRuns: savedGoodRuns(),
    });
    this.client = new LanguageClient(
      'kubeKlog',
      'Kubernetes klog',
      { module, args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions,
        middleware: {
          handleDiagnostics: (uri, diagnostics) => this.diagnosed.fire({ uri, diagnostics }),
          workspace: {
            didChangeConfiguration: async (sections, next) => {
              await next(sections);
              this.renewOutlines();
            },
            configuration: async (params, token, next) => {
              const settings = await next(params, token);
              this.renewOutlines();
              return settings;
            },
          },
        },
      },
    );
    this.client.onNotification(LOG_READ_NOTIFICATION, (read: LogRead) => this.logRead.fire(read));
    this.client.onNotification(LOG_REPLACED_NOTIFICATION, (log: { uri: string }) =>
      this.logReplaced.fire(log),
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
    token = new CancellationTokenSource().token,
  ): Promise<Requests[Method]['result']> {
    await this.start();
    return this.client.sendRequest(method, { ...params, uri: log.toString() }, token);
  }

  /** Keeps what is fetched of a log current. */
  follow(log: Uri, fetch: { refresh(): void; restart(): void }): Disposable {
    const isThat = (uri: string): boolean => isSame(Uri.parse(uri), log);
    return Disposable.from(
      this.logRead.event(({ uri }) => isThat(uri) && fetch.refresh()),
      this.logReplaced.event(({ uri }) => isThat(uri) && fetch.restart()),
    );
  }

  async stop(): Promise<void> {
    this.listener.dispose();
    if (this.client.needsStop()) await this.client.stop();
  }

  /**
   * LSP cannot ask for a new outline, and the editor keeps one until the text or the provider changes.
   * This is called as the server is handed its settings, so that it has them before it is asked again.
   */
  private renewOutlines(): void {
    const capabilities = this.client.initializeResult?.capabilities;
    if (!capabilities) return;
    const symbols = this.client.getFeature(DocumentSymbolRequest.method);
    symbols.clear();
    symbols.initialize(capabilities, DOCUMENT_SELECTOR);
  }

  private startFor({ languageId }: TextDocument): void {
    // The language client shows a failure to start by itself.
    if (languageId === LANGUAGE_ID) this.start().catch(() => undefined);
  }

  private start(): Promise<void> {
    return (this.starting ??= this.client.start());
  }
}
