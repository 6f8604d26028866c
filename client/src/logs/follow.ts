import {
  commands,
  Range,
  TextEditorSelectionChangeKind,
  Uri,
  window,
  workspace,
  type Memento,
  type TextEditor,
  type TextEditorSelectionChangeEvent,
} from 'vscode';
import { entryUriOf } from '../../../server/src/protocol';
import type { EntryFiles } from '../views/entry-files';
import { columnFor, type Views } from '../views/views';
import { sayBriefly } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, isSame, tabOf } from '../workbench/tabs';
import type { DiskLogs } from './disk-logs';

const STATE_KEY = 'followed';

/** Keeps the end of a growing log in view, until the reader goes elsewhere in it. It outlasts a reload. */
export class Follow extends Subscriber {
  private readonly followed: Set<string>;

  constructor(
    private readonly state: Memento,
    private readonly diskLogs: DiskLogs,
    private readonly entries: EntryFiles,
    views: Views,
  ) {
    super();
    this.followed = new Set(state.get<string[]>(STATE_KEY, []));
    entries.isFollowed = (uri) => this.followed.has(uri.toString());
    const scrollAll = (): void => window.visibleTextEditors.forEach((editor) => this.scrollToEnd(editor));
    this.keep(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const hasLostText = contentChanges.some(({ rangeLength }) => rangeLength > 0);
        for (const editor of window.visibleTextEditors)
          if (editor.document === document) this.scrollToEnd(editor, hasLostText);
      }),
      // A tab that comes back to the front is scrolled to where it was, and the log has grown since.
      window.onDidChangeVisibleTextEditors(scrollAll),
      window.onDidChangeTextEditorSelection((event) => this.stopIfLeft(event)),
      views.onWillReveal((uri) => this.stop(uri)),
      window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.forgetClosed()),
      window.onDidChangeActiveTextEditor(() => this.markButton()),
    );
    scrollAll();
    this.markButton();
  }

  async toggle(log: Uri): Promise<void> {
    // An extension cannot scroll a large file, which the editor also reads afresh for each line that it gains.
    const uri = this.diskLogs.isLarge(log) ? endOf(log) : log;
    if (this.followed.has(uri.toString()) && uri === log) return this.set(uri, false);
    this.set(uri, true);
    this.entries.refresh(uri);
    if (uri !== log || !tabOf(uri))
      await commands.executeCommand('vscode.open', uri, {
        preview: false,
        viewColumn: tabOf(uri)?.group.viewColumn ?? columnFor(log),
      });
    for (const editor of window.visibleTextEditors)
      if (isSame(editor.document.uri, uri)) this.scrollToEnd(editor);
  }

  /** The editor also moves the cursor when it reloads the text, and gives that no kind. */
  private stopIfLeft({ textEditor: { document }, selections, kind }: TextEditorSelectionChangeEvent): void {
    const isAtEnd = selections.every(({ start }) => start.line >= document.lineCount - 1);
    if (kind !== undefined && kind in TextEditorSelectionChangeKind && !isAtEnd) this.stop(document.uri);
  }

  private stop(uri: Uri): void {
    if (!this.followed.has(uri.toString())) return;
    this.set(uri, false);
    sayBriefly(`No longer following ${fileNameOf(uri)}.`);
  }

  private set(uri: Uri, isOn: boolean): void {
    if (isOn) this.followed.add(uri.toString());
    else this.followed.delete(uri.toString());
    void this.state.update(STATE_KEY, [...this.followed]);
    this.markButton();
  }

  private forgetClosed(): void {
    for (const uri of [...this.followed].map((key) => Uri.parse(key))) if (!tabOf(uri)) this.set(uri, false);
  }

  private markButton(): void {
    const isFollowing = this.followed.has(String(window.activeTextEditor?.document.uri));
    void commands.executeCommand('setContext', 'kubeKlog.isFollowing', isFollowing);
  }

  private scrollToEnd(editor: TextEditor, hasLostText = false): void {
    if (!this.followed.has(editor.document.uri.toString())) return;
    const line = editor.document.lineCount - 1;
    // After a rotation the last line is in view already, at the top of an empty screen.
    if (hasLostText) editor.revealRange(new Range(0, 0, 0, 0));
    editor.revealRange(new Range(line, 0, line, 0));
  }
}

function endOf(log: Uri): Uri {
  const path = fileNameOf(log);
  return Uri.parse(entryUriOf(`${path} (end).klog`, { bundle: log.toString(), path, isEnd: true }));
}
