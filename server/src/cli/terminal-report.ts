import type { ReportContent } from '../features/report/content';
import { joinParts } from '../text/phrases';
import { printable } from '../text/safe-text';
import { painter, tableSection, wrap, type Paint } from './terminal-layout';

export interface Layout {
  readonly hasColour: boolean;
  /** Infinity keeps each finding on one line, for grep. */
  readonly width: number;
}

export function terminalReport(content: ReportContent, { hasColour, width }: Layout): string {
  const paint = painter(hasColour);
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
