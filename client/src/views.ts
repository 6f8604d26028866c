// Read-only views of a log: all of it as plain klog text, or the records that a query keeps.
import { EventEmitter, ProgressLocation, window, workspace, type Uri } from 'vscode';
import { VIEW_SCHEME, type Query, type Spot } from '../../server/src/protocol';
import { timeOfDay } from './clock-time';
import type { DiskLogs } from './disk-logs';
import type { Server } from './server';
import { Subscriber } from './subscriber';
import { fileNameOf, isSame, jumpTo, logDocumentAt, tabOf } from './tabs';
import { sourceOfView, viewUriOf } from './view-uri';

const REFRESH_DELAY_MS = 1000;
/** How much is shown around a moment of a file that the editor cannot open. */
const CONTEXT_MS = 30_000;

export class Views extends Subscriber {
  private readonly changed = new EventEmitter<Uri>();
  private readonly awaitingRefresh = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly diskLogs: DiskLogs,
  ) {
    super();
    this.keep(
      this.changed,
      workspace.registerTextDocumentContentProvider(VIEW_SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.textOf(uri),
      }),
      server.onLogRead((log) => this.refreshViewsOf(log)),
    );
  }

  async open(log: Uri, query: Query, label: string): Promise<void> {
    const problem = await this.server.request('kubeKlog/checkQuery', log, { query });
    if (problem) throw new Error(problem);
    const uri = viewUriOf({ log, query }, label);
    if (logDocumentAt(uri)) this.changed.fire(uri);
    const progress = { location: ProgressLocation.Window, title: `Reading ${fileNameOf(log)}` };
    const document = await window.withProgress(progress, () => workspace.openTextDocument(uri));
    await window.showTextDocument(document, { preview: false, viewColumn: tabOf(log)?.group.viewColumn });
  }

  openStretch(log: Uri, since: number, until: number): Promise<void> {
    return this.open(log, { since, until }, `${timeOfDay(since)} to ${timeOfDay(until)}`);
  }

  /** Goes to a line, or to a view of the time around it where the editor cannot show the file. */
  reveal(log: Uri, spot: Spot, timeMs: number, preserveFocus = false): Promise<void> {
    return this.diskLogs.canShow(log)
      ? jumpTo(log, spot, preserveFocus)
      : this.openStretch(log, timeMs - CONTEXT_MS, timeMs + CONTEXT_MS);
  }

  private async textOf(uri: Uri): Promise<string | undefined> {
    const source = sourceOfView(uri);
    if (!source) return undefined;
    // After a reload of the window, a view can come back without its log.
    if (!logDocumentAt(source.log) && !this.diskLogs.has(source.log)) await this.diskLogs.open(source.log);
    return this.server.request('kubeKlog/view', source.log, { viewUri: uri.toString(), query: source.query });
  }

  /** A view of a file on disk stays as it is: making it again would read the whole file again. */
  private refreshViewsOf(log: Uri): void {
    const key = log.toString();
    if (!logDocumentAt(log) || this.awaitingRefresh.has(key)) return;
    const views = workspace.textDocuments
      .map(({ uri }) => uri)
      .filter((uri) => isSame(sourceOfView(uri)?.log, log));
    if (views.length === 0) return;
    this.awaitingRefresh.add(key);
    setTimeout(() => {
      this.awaitingRefresh.delete(key);
      if (logDocumentAt(log)) views.forEach((view) => this.changed.fire(view));
    }, REFRESH_DELAY_MS);
  }
}
