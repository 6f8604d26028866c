import { commands, Range, Uri, window, workspace } from 'vscode';
import type { CurrentLog } from './current-log';
import { showFailure } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { isSame, jumpTo, logDocumentAt, tabOf } from '../workbench/tabs';

/** The editor reloads a large file in its own time and tells extensions nothing, so the jump is repeated. */
const RELOAD_WAITS_MS = [2000, 4000, 8000, 16_000];

/** Keeps the end of a growing log in view. */
export class Follow extends Subscriber {
  private readonly followed = new Set<string>();
  private laterJumps: NodeJS.Timeout[] = [];

  constructor(private readonly current: CurrentLog) {
    super();
    this.keep(
      { dispose: () => this.cancelLaterJumps() },
      workspace.onDidChangeTextDocument(({ document }) => this.scrollToEnd(document.uri)),
      // A tab that comes back to the front is scrolled to where it was, and the log has grown since.
      window.onDidChangeVisibleTextEditors((editors) =>
        editors.forEach(({ document }) => this.scrollToEnd(document.uri)),
      ),
      window.tabGroups.onDidChangeTabs(() => this.forgetClosed()),
      window.onDidChangeActiveTextEditor(() => this.markButton()),
      current.onDidChange(() => this.update()),
    );
  }

  toggle(uri: Uri): void {
    if (!this.followed.delete(uri.toString())) this.followed.add(uri.toString());
    this.scrollToEnd(uri);
    this.update();
  }

  private forgetClosed(): void {
    for (const key of this.followed) if (!tabOf(Uri.parse(key))) this.followed.delete(key);
  }

  private get followedLog(): Uri | undefined {
    const { file } = this.current;
    return file && this.followed.has(file.toString()) ? file : undefined;
  }

  private markButton(): void {
    void commands.executeCommand('setContext', 'kubeKlog.isFollowing', this.followedLog !== undefined);
  }

  private update(): void {
    const uri = this.followedLog;
    this.markButton();
    this.cancelLaterJumps();
    if (!uri || logDocumentAt(uri)) return;
    this.jumpToEndOfFile();
    this.laterJumps = RELOAD_WAITS_MS.map((wait) => setTimeout(() => this.jumpToEndOfFile(), wait));
  }

  private cancelLaterJumps(): void {
    for (const jump of this.laterJumps) clearTimeout(jump);
  }

  private scrollToEnd(uri: Uri): void {
    if (!this.followed.has(uri.toString())) return;
    for (const editor of window.visibleTextEditors.filter(({ document }) => isSame(document.uri, uri))) {
      const line = editor.document.lineCount - 1;
      editor.revealRange(new Range(line, 0, line, 0));
    }
  }

  private jumpToEndOfFile(): void {
    const { uri, overview } = this.current;
    if (uri && overview && tabOf(uri)?.isActive)
      jumpTo(uri, { line: overview.lastLine, character: 0 }, true).catch(showFailure);
  }
}
