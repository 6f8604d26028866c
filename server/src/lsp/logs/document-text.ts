// An open document's text, in pages, so that an edit copies only the page that it touches.
import type { Position, Range, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { TextSource } from '../../features/editor/log-document';
import type { EditableText } from '../../model/editable-log';

interface Page {
  firstLine: number;
  offset: number;
  /** Whole lines, except in the last page. */
  readonly text: TextDocument;
}

const PAGE_LENGTH = 256 * 1024;
const LINE_END = 2 ** 31 - 1;

export class DocumentText implements TextSource, EditableText {
  length = 0;
  private readonly pages = [pageOf('')];

  constructor(text: string) {
    this.replacePages(this.pages.slice(), text);
  }

  get lineCount(): number {
    const { firstLine, text } = this.pageAt(Infinity);
    return firstLine + text.lineCount;
  }

  /** The whole text, in order. */
  get pieces(): string[] {
    return this.pages.map(({ text }) => text.getText());
  }

  /** Applies a change. Returns the offset from which the text differs. */
  apply(change: TextDocumentContentChangeEvent): number {
    const end = { line: this.lineCount - 1, character: LINE_END };
    const range = 'range' in change ? change.range : { start: { line: 0, character: 0 }, end };
    const [first, last] = [this.pageAt(range.start.line), this.pageAt(range.end.line)];
    const before = first.text.getText().slice(0, offsetIn(first, range.start));
    const after = last.text.getText().slice(offsetIn(last, range.end));
    // Some editors send the last line again, or the whole text, with the new text after it.
    const replaced = this.read(range, change.text.length + 1);
    const offset = first.offset + before.length + (change.text.startsWith(replaced) ? replaced.length : 0);
    this.replacePages(this.pagesBetween(range.start.line, range.end.line), before + change.text + after);
    return offset;
  }

  slice(from: number, to: number): string {
    return this.pages
      .filter(({ offset, text }) => offset < to && offset + text.getText().length > from)
      .map(({ offset, text }) => text.getText().slice(Math.max(0, from - offset), to - offset))
      .join('');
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

  private replacePages(old: readonly Page[], text: string): void {
    const fresh: Page[] = [];
    for (let start = 0, end = 0; fresh.length === 0 || start < text.length; start = end) {
      end = text.indexOf('\n', start + PAGE_LENGTH) + 1 || text.length;
      fresh.push(pageOf(text.slice(start, end)));
    }
    const position = this.pages.findIndex((page) => page === old[0]);
    this.pages.splice(position, old.length, ...fresh);
    let firstLine = 0;
    this.length = 0;
    for (const page of this.pages) {
      [page.firstLine, page.offset] = [firstLine, this.length];
      firstLine += page.text.lineCount - 1;
      this.length += page.text.getText().length;
    }
  }

  private pageAt(line: number): Page {
    return this.pages.findLast(({ firstLine }) => firstLine <= line) ?? pageOf('');
  }

  private pagesBetween(fromLine: number, toLine: number): Page[] {
    return this.pages.slice(
      this.pages.indexOf(this.pageAt(fromLine)),
      this.pages.indexOf(this.pageAt(toLine)) + 1,
    );
  }
}

function pageOf(text: string): Page {
  return { firstLine: 0, offset: 0, text: TextDocument.create('', '', 0, text) };
}

function offsetIn({ firstLine, text }: Page, { line, character }: Position): number {
  return text.offsetAt({ line: line - firstLine, character });
}
