// What the editor features are handed, and the one place that turns entries into editor ranges.
import type { Position, Range } from 'vscode-languageserver';
import type { EntryIndex, IndexedEntry } from '../model/entry-index';
import type { LogModel } from '../model/log-model';
import type { Settings } from '../protocol';
import { MAX_RECORD_BYTES } from '../scan/bytes';
import type { Entry, Place } from '../scan/entry';
import { HEADER_SOURCE } from '../scan/header';
import { scanEntries } from '../scan/scanner';

export interface TextSource {
  /** In UTF-16 units. */
  readonly length: number;
  readonly lineCount: number;
  lineLength(line: number): number;
  /** At most `maxLength` units from the start of the range. */
  read(range: Range, maxLength: number): string;
  /** Where a global pattern matches. It must not match across lines. */
  find(pattern: RegExp, limit: number, fromLine?: number, toLine?: number): Range[];
}

export interface LogDocument {
  readonly uri: string;
  readonly model: LogModel;
  readonly index: EntryIndex;
  readonly text: TextSource;
  readonly settings: Settings;
}

const HEADER = new RegExp(`^${HEADER_SOURCE}`);
const MAX_HEADER_LENGTH = 350;
const LINE_BREAK = /\r\n?|\n/g;

export function positionOf({ line, column }: Place | IndexedEntry): Position {
  return { line, character: column };
}

export function pointAt(place: Place | IndexedEntry): Range {
  return { start: positionOf(place), end: positionOf(place) };
}

export function onLine(line: number, from: number, to: number): Range {
  return { start: { line, character: from }, end: { line, character: Math.max(from, to) } };
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** The whole entry, with its wrapper's prefix. */
export function rangeOf(document: LogDocument, entry: IndexedEntry): Range {
  const { index, text } = document;
  const sharesLine = index.at(entry.ordinal - 1)?.line === entry.line;
  const start = { line: entry.line, character: sharesLine ? entry.column : 0 };
  const isOneLine = entry.endLine === entry.line;
  const character = isOneLine ? firstLineOf(document, entry).end.character : text.lineLength(entry.endLine);
  return { start, end: { line: entry.endLine, character } };
}

/** From the header to the end of the entry's share of that line. */
export function firstLineOf({ index, text }: LogDocument, entry: IndexedEntry): Range {
  const next = index.at(entry.ordinal + 1);
  return onLine(
    entry.line,
    entry.column,
    next?.line === entry.line ? next.column - 1 : text.lineLength(entry.line),
  );
}

/** The column after the header, unless colour codes or JSON disguise it. */
export function headerEndOf(document: LogDocument, entry: IndexedEntry): number | undefined {
  const header = HEADER.exec(document.text.read(firstLineOf(document, entry), MAX_HEADER_LENGTH));
  return header ? entry.column + header[0].length : undefined;
}

/** An entry scanned again from the document's text, since the index keeps none. */
export class EntryText {
  readonly entry: Entry | undefined;
  private readonly raw: string;
  private readonly start: Position;

  constructor(document: LogDocument, indexed: IndexedEntry) {
    const range = rangeOf(document, indexed);
    this.start = range.start;
    this.raw = document.text.read(range, MAX_RECORD_BYTES);
    this.entry = scanEntries(this.raw).find(({ kind }) => kind === indexed.kind);
  }

  /** Where each occurrence of a text stands in the document, whatever wraps the lines. */
  locateAll(needle: string): Position[] {
    const offsets: number[] = [];
    for (
      let at = this.raw.indexOf(needle);
      at >= 0 && needle;
      at = this.raw.indexOf(needle, at + needle.length)
    )
      offsets.push(at);
    return this.toPositions(offsets);
  }

  /** The first occurrence of a text after the nth occurrence of another. */
  locateAfter(landmark: string, nth: number, needle: string): Position | undefined {
    let offset = -1;
    for (let seen = 0; seen <= nth; seen += 1)
      if ((offset = this.raw.indexOf(landmark, offset + 1)) < 0) return undefined;
    const found = this.raw.indexOf(needle, offset);
    return found < 0 ? undefined : this.toPositions([found])[0];
  }

  private toPositions(offsets: readonly number[]): Position[] {
    let { line } = this.start;
    let lineOffset = -this.start.character;
    LINE_BREAK.lastIndex = 0;
    let lineBreak = LINE_BREAK.exec(this.raw);
    return offsets.map((offset) => {
      for (; lineBreak && lineBreak.index < offset; lineBreak = LINE_BREAK.exec(this.raw)) {
        line += 1;
        lineOffset = LINE_BREAK.lastIndex;
      }
      return { line, character: offset - lineOffset };
    });
  }
}
