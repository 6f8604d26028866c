// Files that the server reads from disk, because the editor does not hand them over or has closed them.
import { Disposable, EventEmitter, window, workspace, type Uri } from 'vscode';
import { isDetectionOn } from '../detection/detection';
import { isTooLargeForDocument, startsLikeKlog } from '../detection/file-start';
import { showFailure } from '../workbench/messages';
import type { Server } from './server';
import { Subscriber } from '../workbench/subscriber';
import { allTabs, isSame, logDocumentAt, tabOf, uriOf } from '../workbench/tabs';

interface DiskLog {
  readonly uri: Uri;
  readonly opening: Promise<[{ isCompressed: boolean }, isLarge: boolean]>;
  isCompressed?: boolean;
  isLarge?: boolean;
}

export class DiskLogs extends Subscriber {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** The file that was opened by command. It needs no tab. */
  chosen: Uri | undefined;
  private readonly logs = new Map<string, DiskLog>();
  private readonly holds = new Set<{ log: Uri }>();
  /** For each file with a tab, whether it has been found to be a large log. */
  private readonly examined = new Map<string, boolean>();

  constructor(private readonly server: Server) {
    super();
    this.keep(
      this.changed,
      window.tabGroups.onDidChangeTabs(() => this.matchTabs()),
      workspace.onDidOpenTextDocument(() => this.closeUnneeded()),
      workspace.onDidCloseTextDocument(({ uri }) => this.takeOver(uri)),
      server.onRestart(() => this.reopenAll()),
    );
    this.matchTabs();
  }

  has(uri: Uri): boolean {
    return this.logs.has(uri.toString());
  }

  isCompressed(uri: Uri): boolean {
    return this.logs.get(uri.toString())?.isCompressed ?? false;
  }

  isLarge(uri: Uri): boolean {
    return this.logs.get(uri.toString())?.isLarge ?? false;
  }

  /** Whether the editor can show a line of it. */
  canShow(uri: Uri): boolean {
    return !this.isCompressed(uri) && (!this.isLarge(uri) || tabOf(uri) !== undefined);
  }

  /** Makes a file the chosen one, or with no argument lets the chosen one go. */
  async choose(uri?: Uri): Promise<void> {
    this.chosen = uri;
    this.closeUnneeded();
    this.changed.fire();
    if (uri) await this.open(uri);
  }

  /** Keeps a file open, if it is or comes to be read from disk. */
  hold(log: Uri): Disposable {
    const hold = { log };
    this.holds.add(hold);
    return new Disposable(() => {
      this.holds.delete(hold);
      this.closeUnneeded();
    });
  }

  async open(uri: Uri): Promise<void> {
    const key = uri.toString();
    const known = this.logs.get(key);
    if (known) return void (await known.opening);
    const log: DiskLog = {
      uri,
      opening: Promise.all([
        this.server.request('kubeKlog/openFile', uri, { isKnownLog: !isSame(this.chosen, uri) }),
        isTooLargeForDocument(uri.fsPath),
      ]),
    };
    this.logs.set(key, log);
    this.changed.fire();
    try {
      [{ isCompressed: log.isCompressed }, log.isLarge] = await log.opening;
    } catch (error) {
      this.logs.delete(key);
      if (isSame(this.chosen, uri)) this.chosen = undefined;
      throw error;
    } finally {
      this.changed.fire();
    }
  }

  /** An overview or a view outlasts its log's document, and the file goes on changing. */
  private takeOver(uri: Uri): void {
    // A switch of language is reported as a close, and then an open.
    setTimeout(() => {
      if (uri.scheme === 'file' && this.isHeld(uri)) this.open(uri).catch(showFailure);
    });
  }

  private reopenAll(): void {
    const logs = [...this.logs.values()];
    this.logs.clear();
    for (const { uri } of logs) this.open(uri).catch(showFailure);
  }

  private matchTabs(): void {
    const files = allTabs()
      .flatMap((tab) => uriOf(tab) ?? [])
      .filter(({ scheme }) => scheme === 'file');
    const keys = new Set(files.map((uri) => uri.toString()));
    for (const key of this.examined.keys()) if (!keys.has(key)) this.examined.delete(key);
    this.closeUnneeded();
    for (const uri of files.filter((file) => !this.examined.has(file.toString()))) {
      this.examined.set(uri.toString(), false);
      this.examine(uri).catch(showFailure);
    }
  }

  private closeUnneeded(): void {
    for (const [key, { uri }] of this.logs) {
      if (this.isNeeded(uri)) continue;
      this.logs.delete(key);
      this.server.request('kubeKlog/closeFile', uri, {}).catch(showFailure);
      this.changed.fire();
    }
  }

  private isNeeded(uri: Uri): boolean {
    return isSame(this.chosen, uri) || !!this.examined.get(uri.toString()) || this.isHeld(uri);
  }

  private isHeld(uri: Uri): boolean {
    return !logDocumentAt(uri) && [...this.holds].some(({ log }) => isSame(log, uri));
  }

  private async examine(uri: Uri): Promise<void> {
    const isLargeLog =
      isDetectionOn(uri) && (await isTooLargeForDocument(uri.fsPath)) && (await startsLikeKlog(uri.fsPath));
    if (!isLargeLog || !tabOf(uri) || logDocumentAt(uri)) return;
    this.examined.set(uri.toString(), true);
    await this.open(uri);
  }
}
