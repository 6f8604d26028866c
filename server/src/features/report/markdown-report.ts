// A report fit to paste into a bug tracker.
import type { AnswerFinding, NextStep, ShortAnswer } from '../../protocol';
import { formatCount, joinParts } from '../../text/phrases';
import { escapeMarkdown, inlineCode, table } from '../markdown';
import type { ReportTable } from '../text-layout';

export function markdownReport(
  name: string,
  answer: ShortAnswer,
  tables: readonly ReportTable[] = [],
): string {
  const { headline, damage, chain, next, others, comparison, newMessages, time, read, notes, leftOut } =
    answer;
  const paragraph = (sentences: readonly string[]): string => sentences.map(escapeMarkdown).join(' ');
  const blocks = [
    `## Log report: ${escapeMarkdown(name)}`,
    `**${escapeMarkdown(headline)}**`,
    paragraph(damage),
    chain.map(itemOf).join('\n'),
    next && nextStepOf(next),
    others.length > 0 &&
      `### ${chain.length > 0 ? 'Other findings' : 'Findings'}\n\n${others.map(itemOf).join('\n')}`,
    paragraph(comparison),
    newMessages
      .map(
        ({ text, count, citation }) =>
          `- New${count > 1 ? ` (${formatCount(count)}×)` : ''}: "${escapeMarkdown(text)}" (${escapeMarkdown(citation.text)})`,
      )
      .join('\n'),
    paragraph(time),
    paragraph([...read, ...notes, ...(leftOut ? [`Left out: ${leftOut}.`] : [])]),
    ...tables.flatMap(tableBlocks),
  ];
  return `${joinParts(blocks, '\n\n')}\n`;
}

function itemOf(finding: AnswerFinding): string {
  const { id, rule, severity, change, depth, title, reason, insight, when, citation, more, detail } = finding;
  const aside = joinParts([!detail && depth === 0 && when, detail?.place ?? citation.text], ', ');
  return joinParts([
    `${'  '.repeat(depth)}- **${joinParts([id, change, severity])}:**`,
    escapeMarkdown(joinParts([detail?.message ?? title, more && `(and ${more})`])) +
      (reason && depth === 0 && !detail ? `: "${escapeMarkdown(reason)}"` : ''),
    `(${escapeMarkdown(aside)}, \`${rule}\`)`,
    !detail && depth === 0 && insight && escapeMarkdown(insight),
    detail?.next && nextStepOf(detail.next),
  ]);
}

function nextStepOf({ text, command }: NextStep): string {
  return joinParts([`**Next:** ${escapeMarkdown(text)}`, command && inlineCode(command)]);
}

export function tableBlocks({ title, headings, rows, notes, footnote }: ReportTable): string[] {
  const noted = rows.map((row, index) =>
    notes?.[index] ? row.with(-1, `${row.at(-1)} (${notes[index]})`) : row,
  );
  return [`### ${escapeMarkdown(title)}`, table(headings, noted), ...(footnote ? [footnote] : [])];
}
