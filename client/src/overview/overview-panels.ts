// One overview page for each log or bundle.
import { EventEmitter, Uri, ViewColumn, window, type TextEditor, type WebviewPanel } from 'vscode';
import { LANGUAGE_ID, type MessageFromPage, type MessageToPage } from '../../../server/src/protocol';
import { isBundle, type Bundles } from '../bundles/bundles';
import type { Comparisons } from '../comparison/comparisons';
import { Counter } from './counter';
import type { Logs } from '../logs/logs';
import { showFailure } from '../workbench/messages';
import { loadPage } from '../workbench/page-html';
import { OverviewFeed, type LogState } from './overview-feed';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, isSame } from '../workbench/tabs';
import { showStoryOfSubject } from '../views/story';
import type { Views } from '../views/views';

const VIEW_TYPE = 'kubeKlog.overview';

export class OverviewPanels extends Subscriber {
  private readonly focusChanged = new EventEmitter<void>();
  readonly onDidChangeFocus = this.focusChanged.event;
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly logs: Logs,
    private readonly views: Views,
    private readonly bundles: Bundles,
    private readonly comparisons: Comparisons,
  ) {
    super();
    this.keep(
      this.focusChanged,
      bundles.onDidClose((bundle) => this.close(bundle)),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => void this.sendCursor(textEditor).catch(showFailure),
      ),
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state: { log?: string } | undefined) =>
          Promise.resolve(this.restore(panel, state?.log ? Uri.parse(state.log) : this.bundleNamedBy(panel))),
      }),
    );
  }

  /** The log whose overview is the active tab. */
  get focusedLog(): Uri | undefined {
    const [key] = [...this.panels].find(([, panel]) => panel.active) ?? [];
    return key === undefined ? undefined : Uri.parse(key);
  }

  show(log: Uri): void {
    const existing = this.panels.get(log.toString());
    if (existing) return existing.reveal();
    // A bundle has no tab to stand beside, and its tree takes the focus.
    const place = isBundle(log) ? { viewColumn: ViewColumn.Active, preserveFocus: true } : ViewColumn.Beside;
    this.fill(window.createWebviewPanel(VIEW_TYPE, titleOf(log), place), log);
  }

  close(log: Uri): void {
    this.panels.get(log.toString())?.dispose();
  }

  /** A page that a reload caught while it was loading has saved nothing. */
  private bundleNamedBy({ title }: WebviewPanel): Uri | undefined {
    const { uri } = this.bundles;
    return uri && titleOf(uri) === title ? uri : undefined;
  }

  /** A page wakes only when it is shown, and its bundle may have been closed by then. */
  private restore(panel: WebviewPanel, log: Uri | undefined): void {
    if (log && (!isBundle(log) || this.bundles.has(log))) this.fill(panel, log);
    else panel.dispose();
  }

  private fill(panel: WebviewPanel, log: Uri): void {
    // A restored page wakes only when it is shown, and its log may have got another by then.
    this.close(log);
    this.panels.set(log.toString(), panel);
    const counter = new Counter(this.logs, log, (message) => post(panel, message));
    let feed: OverviewFeed | undefined;
    const receive = (message: MessageFromPage): Promise<void> => {
      if (message.type === 'count') return counter.answer(message);
      if (message.type !== 'ready') return this.obey(log, message);
      // A page starts empty each time that it is shown.
      const previous = feed;
      feed = new OverviewFeed(this.logs, log, (state) => post(panel, messageFor(log, state)));
      previous?.dispose();
      const editor = window.visibleTextEditors.find(({ document }) => isSame(document.uri, log));
      return editor ? this.sendCursor(editor) : Promise.resolve();
    };
    panel.onDidDispose(() => {
      counter.dispose();
      feed?.dispose();
      this.panels.delete(log.toString());
      this.focusChanged.fire();
    });
    panel.onDidChangeViewState(() => this.focusChanged.fire());
    panel.webview.onDidReceiveMessage((message: MessageFromPage) => receive(message).catch(showFailure));
    loadPage(panel.webview, this.extensionUri, {
      name: 'overview',
      title: 'Overview',
      placeholder: 'Reading the log…',
      log,
    });
    this.focusChanged.fire();
  }

  private async obey(log: Uri, message: MessageFromPage): Promise<void> {
    // The page keeps the focus, so that the keyboard can go on to the next item.
    if (message.type === 'reveal') return this.views.reveal(log, message.spot, true);
    if (message.type === 'openStretch') return this.views.openStretch(log, message.since, message.until);
    if (message.type === 'openRecords') return this.views.open(log, message.query, message.label);
    if (message.type === 'openStory')
      return showStoryOfSubject(this.views, { log, subjects: [message.subject] });
    if (message.type === 'clearComparison') return this.comparisons.set(log, []);
  }

  private async sendCursor({ document, selection }: TextEditor): Promise<void> {
    const inBundle = !this.panels.has(document.uri.toString()) && this.bundles.has(document.uri);
    const key = String(inBundle ? this.bundles.uri : document.uri);
    if (!this.panels.has(key) || document.languageId !== LANGUAGE_ID) return;
    const { line, character } = selection.active;
    const timeMs = await this.logs.request('kubeKlog/timeAt', document.uri, {
      position: { line, character },
      inBundle,
    });
    post(this.panels.get(key), { type: 'cursor', timeMs });
  }
}

function messageFor(log: Uri, state: LogState): MessageToPage {
  const name = fileNameOf(log);
  return typeof state === 'object'
    ? { type: 'overview', name, overview: state }
    : { type: 'notice', message: state ?? `${name} has changed, and is being read again…` };
}

function titleOf(log: Uri): string {
  return `Overview: ${fileNameOf(log)}`;
}

function post(panel: WebviewPanel | undefined, message: MessageToPage): void {
  void panel?.webview.postMessage(message);
}
