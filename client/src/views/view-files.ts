import { FileSystemError, ProgressLocation, window, workspace, type Disposable, type Uri } from 'vscode';
import { VIEW_SCHEME, type Overview } from '../../../server/src/protocol';
import type { DiskLogs } from '../logs/disk-logs';
import type { Logs } from '../logs/logs';
import { PacedFetch } from '../logs/paced-fetch';
import { asTextFile, ReadOnlyFiles } from '../workbench/read-only-files';
import { fileNameOf, isSame, logDocumentAt, tabOf, uriOf } from '../workbench/tabs';
import { followSubject } from './view-subject';
import { sourceOfView, type ViewSource } from './view-uri';

/** Making a view reads its whole log again, so a large log's views rest long. */
const PACE = { minRestMs: 1000, maxRestMs: Infinity };

interface Content {
  readonly bytes: Buffer;
  /** How far a log on disk reached when they were made, and what it said. */
  readonly extent: string | undefined;
}

interface ViewFile {
  readonly source: ViewSource;
  readonly remaking: PacedFetch<Content>;
  /** Keeps a log on disk open from before the view has a tab. */
  readonly hold: Disposable;
  content: Promise<Content>;
  modifiedMs: number;
}

export class ViewFiles extends ReadOnlyFiles {
  private readonly files = new Map<string, ViewFile>();

  constructor(
    private readonly logs: Logs,
    private readonly diskLogs: DiskLogs,
  ) {
    super(VIEW_SCHEME);
    this.keep(
      logs.onLogRead((log) => {
        for (const { source, remaking } of this.files.values())
          if (isSame(source.log, log)) remaking.refresh();
      }),
      window.tabGroups.onDidChangeTabs(({ closed }) =>
        closed.forEach((tab) => this.forgetUnshown(uriOf(tab))),
      ),
      workspace.onDidCloseTextDocument(({ uri }) => this.forgetUnshown(uri)),
    );
  }

  async load(uri: Uri): Promise<Uint8Array> {
    const file = this.files.get(uri.toString()) ?? this.add(uri);
    try {
      return (await file.content).bytes;
    } catch (error) {
      this.forget(uri);
      throw error;
    }
  }

  protected modifiedMsOf(uri: Uri): number {
    return this.files.get(uri.toString())?.modifiedMs ?? 0;
  }

  private forgetUnshown(uri: Uri | undefined): void {
    if (uri && !tabOf(uri)) this.forget(uri);
  }

  private forget(uri: Uri): void {
    const file = this.files.get(uri.toString());
    this.files.delete(uri.toString());
    file?.remaking.dispose();
    file?.hold.dispose();
  }

  private add(uri: Uri): ViewFile {
    const source = sourceOfView(uri);
    if (!source) throw FileSystemError.FileNotFound(uri);
    const progress = { location: ProgressLocation.Window, title: `Reading ${fileNameOf(source.log)}` };
    const file: ViewFile = {
      source,
      hold: this.diskLogs.hold(source.log),
      content: Promise.resolve(window.withProgress(progress, () => this.make(uri, source))),
      modifiedMs: Date.now(),
      remaking: new PacedFetch(
        PACE,
        async () => {
          const previous = await file.content;
          const content = await this.make(uri, source, previous);
          return content === previous ? undefined : content;
        },
        (content) => void this.replace(uri, file, content),
      ),
    };
    this.files.set(uri.toString(), file);
    return file;
  }

  private async replace(uri: Uri, file: ViewFile, content: Content): Promise<void> {
    const previous = await file.content;
    file.content = Promise.resolve(content);
    if (content.bytes.equals(previous.bytes)) return;
    file.modifiedMs = Date.now();
    this.announceChange(uri);
  }

  private async make(uri: Uri, { log, query, subject }: ViewSource, previous?: Content): Promise<Content> {
    const isOnDisk = !logDocumentAt(log);
    const overview = subject || isOnDisk ? await this.logs.request('kubeKlog/overview', log, {}) : undefined;
    const extent = isOnDisk && overview ? extentOf(overview) : undefined;
    // The server also announces a log after its first reading, and when a setting changes.
    if (extent && extent === previous?.extent) return previous;
    const now = subject && overview ? followSubject(query, subject, overview) : { query, missing: undefined };
    const text = now.missing
      ? `-- That ${now.missing} is no longer in the log.\n`
      : await this.logs.request('kubeKlog/view', log, { viewUri: uri.toString(), query: now.query });
    return { bytes: asTextFile(text), extent };
  }
}

function extentOf({ startMs, endMs, lastLine, summary, comparison }: Overview): string {
  return [startMs, endMs, lastLine, summary, comparison?.summary].join();
}
