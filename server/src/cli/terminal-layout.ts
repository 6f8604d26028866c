// Colours, tables and wrapped text for a terminal.
import { styleText } from 'node:util';
import type { ReportTable } from '../features/report/tables';
import { joinParts } from '../text/phrases';
import { printable } from '../text/safe-text';

const STYLES = { error: 'red', warning: 'yellow', info: 'cyan', bold: 'bold', dim: 'dim' } as const;
const MIN_TEXT_WIDTH = 30;

export type Paint = (style: keyof typeof STYLES, text: string) => string;

export function painter(hasColour: boolean): Paint {
  return (style, text) => (hasColour ? styleText(STYLES[style], text) : text);
}

export function tableSection(
  { title, headings, rows, rightAligned, footnote }: ReportTable,
  paint: Paint,
): string {
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const align = (cells: readonly string[]): string => {
    const padded = cells.map((cell, column) =>
      cell[rightAligned.includes(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0),
    );
    return printable(`  ${padded.join('  ')}`.trimEnd());
  };
  return joinParts(
    [
      paint('bold', title),
      paint('dim', align(headings)),
      ...rows.map(align),
      footnote && paint('dim', `  ${footnote}`),
    ],
    '\n',
  );
}

export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const line = lines.pop();
    if (line === undefined) lines.push(word);
    else if (line.length + 1 + word.length <= Math.max(width, MIN_TEXT_WIDTH)) lines.push(`${line} ${word}`);
    else lines.push(line, word);
  }
  return lines;
}
