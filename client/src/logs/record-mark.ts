// The editor shows where a jump landed by lighting up its line, and a flattened log is all one line.
import {
  commands,
  languages,
  OverviewRulerLane,
  TextEditorSelectionChangeKind,
  ThemeColor,
  window,
  type DocumentSymbol,
  type Range,
  type TextEditorSelectionChangeEvent,
  type Uri,
} from 'vscode';
import type { CurrentLog } from './current-log';
import { showFailure } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { isSame } from '../workbench/tabs';

/** Marks the record that the outline, the tree or the overview has jumped to in a flattened log. */
export class RecordMark extends Subscriber {
  private readonly decoration = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.findMatchHighlightBackground'),
    borderColor: new ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '1px 0',
    overviewRulerColor: new ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
    overviewRulerLane: OverviewRulerLane.Center,
  });

  constructor(private readonly current: CurrentLog) {
    super();
    this.keep(
      this.decoration,
      window.onDidChangeTextEditorSelection((event) => void this.update(event).catch(showFailure)),
    );
  }

  private async update({ textEditor, kind }: TextEditorSelectionChangeEvent): Promise<void> {
    const { document, selection } = textEditor;
    if (!isSame(document.uri, this.current.uri) || !this.current.overview?.isFlattened) return;
    const isJump =
      kind !== TextEditorSelectionChangeKind.Keyboard && kind !== TextEditorSelectionChangeKind.Mouse;
    const records = isJump && selection.isEmpty ? await knownRecordsOf(document.uri) : [];
    if (!textEditor.selection.isEqual(selection)) return;
    const record = records.find(({ start }) => start.isEqual(selection.start));
    textEditor.setDecorations(this.decoration, record ? [record] : []);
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
