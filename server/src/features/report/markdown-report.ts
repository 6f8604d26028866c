import { capitalise, joinParts } from '../../text/phrases';
import { escapeMarkdown, table } from '../markdown';
import type { ReportContent } from './content';
import type { ReportTable } from './tables';

/** A report fit to paste into a bug tracker. */
export function markdownReport(
  name: string,
  { summary, findings, findingsFootnote, tables, isBundle }: ReportContent,
): string {
  const items = findings.map(({ finding: { severity, rule, change }, where, message, advice, depth }) =>
    joinParts([
      `${'  '.repeat(depth)}- **${capitalise(joinParts([severity !== 'info' && change, severity]))}**, ${isBundle ? escapeMarkdown(where) : `line ${where}`} (\`${rule.id}\`): ${escapeMarkdown(message)}`,
      ...(depth === 0 && severity !== 'info'
        ? [
            `**Next:** ${escapeMarkdown(advice?.text ?? rule.nextStep)}`,
            advice?.command && `\`${advice.command}\``,
          ]
        : []),
    ]),
  );
  const [answer = '', ...context] = summary;
  const blocks = [
    `## Log report: ${escapeMarkdown(name)}`,
    `**${escapeMarkdown(answer)}**`,
    context.map(escapeMarkdown).join(' '),
    items.length > 0 && `### Findings\n\n${items.join('\n')}`,
    findingsFootnote,
    ...tables.flatMap(tableBlocks),
  ];
  return `${joinParts(blocks, '\n\n')}\n`;
}

export function tableBlocks({ title, headings, rows, footnote }: ReportTable): string[] {
  return [`### ${escapeMarkdown(title)}`, table(headings, rows), ...(footnote ? [footnote] : [])];
}
