// An open document's text, in pages, so that an append never copies what came before.
import type { Position, Range, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { TextSource } from '../features/log-document';

interface Page {
  readonly firstLine: number;
  /** Whole lines, except in the last page. */
  readonly text: TextDocument;
}

const MAX_LAST_PAGE_LENGTH = 256 * 1024;
const LINE_END = 2 ** 31 - 1;

export class DocumentText implements TextSource {
  length = 0;
  private pages: Page[] = [];
  private last = pageOf(0, '');

  constructor(text: string) {
    this.append(text);
  }

  get lineCount(): number {
    return this.last.firstLine + this.last.text.lineCount;
  }

  /** The whole text, in order. */
  get pieces(): string[] {
    return [...this.pages, this.last].map(({ text }) => text.getText());
  }

  /** Applies a change. Returns the new text if the change only added to the end. */
  apply(change: TextDocumentContentChangeEvent): string | undefined {
    const appended = this.appendedBy(change);
    if (appended !== undefined) {
      this.append(appended);
      return appended;
    }
    const edited = TextDocument.update(pageOf(0, this.pieces.join('')).text, [change], 0).getText();
    [this.pages, this.last, this.length] = [[], pageOf(0, ''), 0];
    this.append(edited);
    return undefined;
  }

  lineLength(line: number): number {
    const { text, firstLine } = this.pageAt(line);
    const offsetAt = (character: number): number => text.offsetAt({ line: line - firstLine, character });
    return offsetAt(LINE_END) - offsetAt(0);
  }

  read({ start, end }: Range, maxLength: number): string {
    let result = '';
    for (const page of this.pagesBetween(start.line, end.line)) {
      const from = offsetIn(page, start);
      result += page.text
        .getText()
        .slice(from, Math.min(offsetIn(page, end), from + maxLength - result.length));
      if (result.length >= maxLength) break;
    }
    return result;
  }

  find(pattern: RegExp, limit: number, fromLine = 0, toLine = this.lineCount - 1): Range[] {
    const ranges: Range[] = [];
    for (const page of this.pagesBetween(fromLine, toLine)) {
      const from = offsetIn(page, { line: fromLine, character: 0 });
      const searched = page.text.getText().slice(from, offsetIn(page, { line: toLine, character: LINE_END }));
      for (const match of searched.matchAll(pattern)) {
        const { line, character } = page.text.positionAt(from + match.index);
        const start = { line: page.firstLine + line, character };
        if (ranges.push({ start, end: { ...start, character: character + match[0].length } }) >= limit)
          return ranges;
      }
    }
    return ranges;
  }

  private appendedBy(change: TextDocumentContentChangeEvent): string | undefined {
    const end = { line: this.lineCount - 1, character: this.lineLength(this.lineCount - 1) };
    const range = 'range' in change ? change.range : { start: { line: 0, character: 0 }, end };
    if (range.end.line < end.line || (range.end.line === end.line && range.end.character < end.character))
      return undefined;
    // Some editors send the last line again, with the new text after it.
    const replaced = this.read(range, change.text.length + 1);
    const appended = change.text.startsWith(replaced) ? change.text.slice(replaced.length) : undefined;
    const completesCharacter = /^[\udc00-\udfff]/.test(appended ?? '');
    return completesCharacter ? undefined : appended;
  }

  private append(added: string): void {
    const text = this.last.text.getText() + added;
    const cut = text.length > MAX_LAST_PAGE_LENGTH ? text.lastIndexOf('\n') + 1 : 0;
    let { firstLine } = this.last;
    if (cut > 0) {
      const full = pageOf(firstLine, text.slice(0, cut));
      this.pages.push(full);
      firstLine += full.text.lineCount - 1;
    }
    this.last = pageOf(firstLine, text.slice(cut));
    this.length += added.length;
  }

  private pageAt(line: number): Page {
    return line >= this.last.firstLine
      ? this.last
      : (this.pages.findLast(({ firstLine }) => firstLine <= line) ?? this.last);
  }

  private pagesBetween(fromLine: number, toLine: number): Page[] {
    const first = this.pageAt(fromLine);
    return [...this.pages, this.last].filter(
      ({ firstLine }) => firstLine >= first.firstLine && firstLine <= toLine,
    );
  }
}

function pageOf(firstLine: number, text: string): Page {
  return { firstLine, text: TextDocument.create('', '', 0, text) };
}

function offsetIn({ firstLine, text }: Page, { line, character }: Position): number {
  return text.offsetAt({ line: line - firstLine, character });
}
