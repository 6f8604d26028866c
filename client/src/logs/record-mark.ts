import {
  commands,
  languages,
  OverviewRulerLane,
  Selection,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  ThemeColor,
  window,
  workspace,
  type DocumentSymbol,
  type Range,
  type TextEditor,
  type TextEditorSelectionChangeEvent,
  type Uri,
} from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';
import { showFailure } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { isSame } from '../workbench/tabs';

/** A line of this length holds many records, as in a log that has lost its line breaks. */
const MIN_SHARED_LINE_LENGTH = 5000;

/** Marks the words that a jump has led to, until the cursor leaves them. */
export class RecordMark extends Subscriber {
  private readonly decoration = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.wordHighlightStrongBackground'),
    borderColor: new ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '1px 0',
    overviewRulerColor: new ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
    overviewRulerLane: OverviewRulerLane.Center,
  });
  private marked: { readonly uri: Uri; readonly range: Range } | undefined;

  constructor() {
    super();
    this.keep(
      this.decoration,
      window.onDidChangeTextEditorSelection((event) => void this.update(event).catch(showFailure)),
      // A rotation puts other words there.
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const hasLostText = contentChanges.some(({ rangeLength }) => rangeLength > 0);
        if (hasLostText && isSame(document.uri, this.marked?.uri)) this.mark(undefined);
      }),
    );
  }

  /** The range has just been selected, which has to do in a file too large for extensions. */
  show(uri: Uri, range: Range): void {
    const editor = window.visibleTextEditors.find(({ document }) => isSame(document.uri, uri));
    if (!editor) return;
    this.mark(editor, range);
    editor.selection = new Selection(range.start, range.start);
    editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private mark(editor: TextEditor | undefined, range?: Range): void {
    this.marked = editor && range && { uri: editor.document.uri, range };
    for (const other of window.visibleTextEditors)
      other.setDecorations(this.decoration, other === editor && range ? [range] : []);
  }

  /** The editor lights up the line where a jump from its outline lands, which says nothing if it is the only line. */
  private async update({ textEditor, kind }: TextEditorSelectionChangeEvent): Promise<void> {
    const { document, selection } = textEditor;
    const isMarked = (): boolean => isSame(document.uri, this.marked?.uri);
    if (isMarked() && this.marked?.range.contains(selection)) return;
    const isByHand =
      kind === TextEditorSelectionChangeKind.Keyboard || kind === TextEditorSelectionChangeKind.Mouse;
    if (isMarked() && kind !== undefined) this.mark(undefined);
    const isInSharedLine =
      document.languageId === LANGUAGE_ID &&
      document.lineAt(selection.start.line).range.end.character >= MIN_SHARED_LINE_LENGTH;
    if (isByHand || !selection.isEmpty || !isInSharedLine) return;
    const record = (await knownRecordsOf(document.uri)).find(({ start }) => start.isEqual(selection.start));
    if (record && textEditor.selection.isEqual(selection)) this.mark(textEditor, record);
  }
}

async function knownRecordsOf(uri: Uri): Promise<Range[]> {
  const rangesOf = (symbols: readonly DocumentSymbol[]): Range[] =>
    symbols.flatMap(({ selectionRange, children }) => [selectionRange, ...rangesOf(children)]);
  const outline = await commands.executeCommand<DocumentSymbol[] | undefined>(
    'vscode.executeDocumentSymbolProvider',
    uri,
  );
  return [...rangesOf(outline ?? []), ...languages.getDiagnostics(uri).map(({ range }) => range)];
}
