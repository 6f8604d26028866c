// An open document's text, in pages, so that an edit copies only the page that it touches.
import type { Position, Range, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { comparePositions, type TextSource } from '../features/log-document';

interface Page {
  firstLine: number;
  /** Whole lines, except in the last page. */
  readonly text: TextDocument;
}

const PAGE_LENGTH = 256 * 1024;
const LINE_END = 2 ** 31 - 1;

export class DocumentText implements TextSource {
  length = 0;
  private readonly pages = [pageOf(0, '')];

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

  /** Applies a change. Returns the new text if the change only added to the end. */
  apply(change: TextDocumentContentChangeEvent): string | undefined {
    const end = { line: this.lineCount - 1, character: this.lineLength(this.lineCount - 1) };
    const range = 'range' in change ? change.range : { start: { line: 0, character: 0 }, end };
    const appended = comparePositions(range.end, end) < 0 ? undefined : this.appendedBy(range, change.text);
    const [first, last] = [this.pageAt(range.start.line), this.pageAt(range.end.line)];
    const before = first.text.getText().slice(0, offsetIn(first, range.start));
    const after = last.text.getText().slice(offsetIn(last, range.end));
    this.replacePages(this.pagesBetween(range.start.line, range.end.line), before + change.text + after);
    return appended;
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

  /** Some editors send the last line again, with the new text after it. */
  private appendedBy(range: Range, text: string): string | undefined {
    const replaced = this.read(range, text.length + 1);
    const appended = text.startsWith(replaced) ? text.slice(replaced.length) : undefined;
    const completesCharacter = /^[\udc00-\udfff]/.test(appended ?? '');
    return completesCharacter ? undefined : appended;
  }

  private replacePages(old: readonly Page[], text: string): void {
    const fresh: Page[] = [];
    for (let start = 0, end = 0; fresh.length === 0 || start < text.length; start = end) {
      end = text.indexOf('\n', start + PAGE_LENGTH) + 1 || text.length;
      fresh.push(pageOf(0, text.slice(start, end)));
    }
    const position = this.pages.findIndex((page) => page === old[0]);
    this.pages.splice(position, old.length, ...fresh);
    this.length += text.length - old.reduce((sum, page) => sum + page.text.getText().length, 0);
    let firstLine = 0;
    for (const page of this.pages) {
      page.firstLine = firstLine;
      firstLine += page.text.lineCount - 1;
    }
  }

  private pageAt(line: number): Page {
    return this.pages.findLast(({ firstLine }) => firstLine <= line) ?? pageOf(0, '');
  }

  private pagesBetween(fromLine: number, toLine: number): Page[] {
    return this.pages.slice(
      this.pages.indexOf(this.pageAt(fromLine)),
      this.pages.indexOf(this.pageAt(toLine)) + 1,
    );
  }
}

function pageOf(firstLine: number, text: string): Page {
  return { firstLine, text: TextDocument.create('', '', 0, text) };
}

function offsetIn({ firstLine, text }: Page, { line, character }: Position): number {
  return text.offsetAt({ line: line - firstLine, character });
}
