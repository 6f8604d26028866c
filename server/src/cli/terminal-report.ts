import { styleText } from 'node:util';
import type { ReportContent } from '../features/report/content';
import type { ReportTable } from '../features/report/tables';
import { joinParts } from '../text/phrases';
import { printable } from '../text/safe-text';

export interface Layout {
  readonly hasColour: boolean;
  /** Infinity keeps each finding on one line, for grep. */
  readonly width: number;
}

const STYLES = { error: 'red', warning: 'yellow', info: 'cyan', bold: 'bold', dim: 'dim' } as const;
const MIN_TEXT_WIDTH = 30;

type Paint = (style: keyof typeof STYLES, text: string) => string;

export function terminalReport(content: ReportContent, { hasColour, width }: Layout): string {
  const paint: Paint = (style, text) => (hasColour ? styleText(STYLES[style], text) : text);
  const [answer = '', ...context] = content.summary;
  const sections = [
    paint('bold', wrap(answer, width).join('\n')),
    context.flatMap((sentence) => wrap(sentence, width)).join('\n'),
    content.findings.length > 0 && findingsSection(content, width, paint),
    ...content.tables.map((table) => tableSection(table, paint)),
  ];
  return `${joinParts(sections, '\n\n')}\n`;
}

function findingsSection(
  { findings, findingsFootnote, isBundle }: ReportContent,
  width: number,
  paint: Paint,
): string {
  const whereWidth = Math.max(...findings.map(({ where }) => where.length));
  // A path is too long for a column, and gets a line of its own.
  const columnOf = (where: string): string => (isBundle ? '' : `line ${where.padStart(whereWidth)}  `);
  const margin = ' '.repeat('  warning  '.length + columnOf('').length);
  const lines = findings.flatMap(({ finding: { severity, rule, change }, where, message, advice, depth }) => {
    const branch = depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '';
    const indent = margin + ' '.repeat(branch.length);
    const [first, ...rest] = wrap(
      `${change && severity !== 'info' ? `[${change}] ` : ''}${message} [${rule.id}]`,
      width - indent.length,
    );
    const isToActOn = depth === 0 && severity !== 'info';
    const steps = [
      ...wrap(`Next: ${advice?.text ?? rule.nextStep}`, width - indent.length),
      ...(advice?.command ? [`$ ${advice.command}`] : []),
    ];
    return [
      `  ${paint(severity, severity.padEnd(7))}  ${columnOf(where)}${branch}${first}`,
      ...rest.map((line) => indent + line),
      ...(isBundle ? [indent + paint('dim', printable(where))] : []),
      ...(isToActOn ? steps.map((line) => indent + paint('dim', line)) : []),
    ];
  });
  return joinParts(
    [paint('bold', 'Findings'), ...lines, findingsFootnote && paint('dim', `  ${findingsFootnote}`)],
    '\n',
  );
}

function tableSection({ title, headings, rows, rightAligned, footnote }: ReportTable, paint: Paint): string {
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

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const line = lines.pop();
    if (line === undefined) lines.push(word);
    else if (line.length + 1 + word.length <= Math.max(width, MIN_TEXT_WIDTH)) lines.push(`${line} ${word}`);
    else lines.push(line, word);
  }
  return lines;
}
