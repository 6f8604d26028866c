// Colours, tables and wrapped text for a terminal. All text that passes through here is made printable.
import util from 'node:util';
import { max, maxIndex, sum } from 'd3-array';
import { oneLine, printable } from '../text/safe-text';

const STYLES = { error: 'red', warning: 'yellow', info: 'cyan', bold: 'bold', dim: 'dim' } as const;
export const MAX_WIDTH = 110;
const MIN_TEXT_WIDTH = 20;
const COLUMN_GAP = '  ';
const TABLE_INDENT = '  ';
/** No line ends between a number and its unit. */
const BEFORE_UNIT = String.raw`(?<=\d) (?=(?:ms|s|min|h|d)\b)`;

export type Paint = (style: keyof typeof STYLES, text: string) => string;

export interface Layout {
  readonly width: number;
  readonly paint: Paint;
}

export interface ReportTable {
  readonly title: string;
  readonly headings: readonly string[];
  /** The columns that hold numbers. */
  readonly rightAligned: readonly number[];
  readonly rows: readonly (readonly string[])[];
  /** For each row, a remark on its last cell. */
  readonly notes?: readonly string[];
  readonly footnote: string | undefined;
}

export function painter(hasColour: boolean): Paint {
  return (style, text) => (hasColour && text ? util.styleText(STYLES[style], text) : text);
}

export const PLAIN: Layout = { width: MAX_WIDTH, paint: painter(false) };

/** Groups of lines, with an empty line between them. */
export function sections(groups: readonly (readonly string[])[]): string {
  const blocks = groups.filter(({ length }) => length > 0).map((lines) => lines.join('\n'));
  return `${blocks.join('\n\n')}\n`;
}

export function alignColumns(
  rows: readonly (readonly string[])[],
  rightAligned: readonly number[] = [],
): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach(({ length }, column) => (widths[column] = Math.max(widths[column] ?? 0, length)));
  const pad = (cell: string, column: number): string =>
    cell[rightAligned.includes(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return rows.map((row) => printable(row.map(pad).join(COLUMN_GAP).trimEnd()).replace(/[\n\t]/g, ' '));
}

export function tableSection(table: ReportTable, { paint, width }: Layout): string {
  const { title, headings, rightAligned, footnote } = table;
  const room = width - TABLE_INDENT.length;
  const [heading = '', ...lines] = alignColumns([headings, ...linesOf(table, room)], rightAligned);
  return [
    paint('bold', oneLine(title)),
    paint('dim', TABLE_INDENT + heading),
    ...lines.map((line) => TABLE_INDENT + line),
    ...wrap(footnote ?? '', room).map((line) => paint('dim', TABLE_INDENT + line)),
  ].join('\n');
}

/** The widest column wraps where the table would not fit. Paths and names are never broken. */
function linesOf({ headings, rows, notes = [] }: ReportTable, width: number): (readonly string[])[] {
  const widths = headings.map((_, column) => max([headings, ...rows], (row) => row[column]?.length) ?? 0);
  const widest = maxIndex(widths);
  const room = width - sum(widths, (own, column) => (column === widest ? 0 : own + COLUMN_GAP.length));
  return rows.flatMap((row, index) => {
    const [cell = '', note = ''] = [row[widest], notes[index]];
    const [first = '', ...rest] = cell.length > room ? wrapWords(cell, room) : [cell];
    const alone = (column: number) => (line: string) => row.map(() => '').with(column, line);
    return [
      row.with(widest, first),
      ...rest.map(alone(widest)),
      ...wrapWords(note, room).map(alone(row.length - 1)),
    ];
  });
}

/** What does not fit in `maxLines` gives way to an ellipsis. Only a word that is longer than a line is broken. */
export function wrap(text: string, width: number, maxLines = Infinity): string[] {
  const room = Math.max(width, MIN_TEXT_WIDTH);
  const lines: string[] = [];
  const word = new RegExp(`(?:\\S|${BEFORE_UNIT}){1,${Number.isFinite(room) ? room : ''}}`, 'gu');
  for (const next of oneLine(text).match(word) ?? []) {
    const line = lines.pop();
    if (line === undefined) lines.push(next);
    else if (line.length + 1 + next.length <= room) lines.push(`${line} ${next}`);
    else lines.push(line, next);
  }
  if (lines.length <= maxLines) return lines;
  const last = lines[maxLines - 1] ?? '';
  return [
    ...lines.slice(0, maxLines - 1),
    `${last.length < room ? last : last.replace(/\s?\S{0,20}$/u, '')}…`,
  ];
}

/** The first line follows the label, and the others stand under it. */
export function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => (index === 0 ? label : ' '.repeat(label.length)) + line);
}

/** Each sentence begins a line, unless it fits on the one before. Where that takes too many, they run on. */
export function wrapSentences(sentences: readonly string[], width: number, maxLines = Infinity): string[] {
  const lines: string[] = [];
  for (const sentence of sentences.map(oneLine)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + sentence.length <= width)
      lines[lines.length - 1] = `${last} ${sentence}`;
    else lines.push(...wrap(sentence, width));
  }
  return lines.length <= maxLines ? lines : wrap(sentences.join(' '), width, maxLines);
}

/** It moves left before it breaks, and breaks so that a shell still takes it for one command. */
export function commandLines(command: string, indent: number, width: number): string[] {
  const room = width - '$ '.length;
  const canBreak = command.length > room && !/['"]/.test(command);
  const lines = canBreak ? wrapWords(command, room - indent - ' \\'.length) : [oneLine(command)];
  const margin = canBreak ? indent : Math.max(0, Math.min(indent, room - command.length));
  return labelled(
    `${' '.repeat(margin)}$ `,
    lines.map((line, index) => (index < lines.length - 1 ? `${line} \\` : line)),
  );
}

function wrapWords(text: string, width: number): string[] {
  return wrap(text, Math.max(width, ...text.split(' ').map(({ length }) => length)));
}
