// What the editor features are handed, and the one place that turns records into editor ranges.
import type { Position, Range } from 'vscode-languageserver';
import type { LogModel } from '../../model/log-model';
import type { Settings } from '../../protocol';
import { HEADER_PATTERN } from '../../scan/header';
import type { LogRecord } from '../../scan/record';
import type { Place, RecordRow } from '../../store/table';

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

/** Its ordinals are those of the document. */
export interface OutlineFinding {
  readonly title: string;
  readonly ordinal: number;
  /** How long before its record it began. A bundle's clock may be in another zone than this file's. */
  readonly leadMs: number;
  /** For a stall, the first record after it. */
  readonly endOrdinal: number | undefined;
}

export interface PhaseWords {
  readonly name: string;
  readonly length: string;
  /** As Markdown. */
  readonly explanation: string | undefined;
}

/** What a bundle says of one of its files. It is plain data, since the bundle is on another thread. */
export interface InBundle {
  readonly findings: readonly OutlineFinding[];
  /** By the ordinal at which each begins. */
  readonly phases: ReadonlyMap<number, PhaseWords>;
}

export interface LogDocument {
  readonly uri: string;
  readonly model: LogModel;
  readonly text: TextSource;
  readonly settings: Settings;
  /** If it is a file of a bundle. The bundle knows more, so its words stand for the document's. */
  readonly inBundle?: InBundle | undefined;
  /** The tables hold no text. This gives a record with its own. */
  recordAt(ordinal: number): LogRecord | undefined;
}

/** Above either of these VS Code runs no grammar. */
export const MAX_GRAMMAR_LENGTH = 20 * 1024 * 1024;
export const MAX_GRAMMAR_LINES = 300_000;

const HEADER = new RegExp(`^${HEADER_PATTERN}`);
const MAX_HEADER_LENGTH = 350;

export function positionOf({ line, column }: Place): Position {
  return { line, character: column };
}

export function pointAt(place: Place): Range {
  return { start: positionOf(place), end: positionOf(place) };
}

export function onLine(line: number, from: number, to: number): Range {
  return { start: { line, character: from }, end: { line, character: Math.max(from, to) } };
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** The whole record, with its wrapper's prefix. */
export function rangeOf(document: LogDocument, row: RecordRow): Range {
  const { model, text } = document;
  const sharesLine = model.records.at(row.ordinal - 1)?.line === row.line;
  const start = { line: row.line, character: sharesLine ? row.column : 0 };
  const isOneLine = row.endLine === row.line;
  const character = isOneLine ? firstLineOf(document, row).end.character : text.lineLength(row.endLine);
  return { start, end: { line: row.endLine, character } };
}

/** From the header to the end of the record's share of that line. */
export function firstLineOf({ model, text }: LogDocument, row: RecordRow): Range {
  const next = model.records.at(row.ordinal + 1);
  return onLine(row.line, row.column, next?.line === row.line ? next.column - 1 : text.lineLength(row.line));
}

/** The column after the header, unless colour codes or JSON disguise it. */
export function headerEndOf(document: LogDocument, row: RecordRow): number | undefined {
  const header = HEADER.exec(document.text.read(firstLineOf(document, row), MAX_HEADER_LENGTH));
  return header ? row.column + header[0].length : undefined;
}
