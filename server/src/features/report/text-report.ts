// The report for a terminal. It lists as many findings as fit on one screen.
import type { JudgedModel } from '../../model/judged';
import type { Mask } from '../../model/masking';
import type { ShortAnswer } from '../../protocol';
import { formatCount, joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { DEFAULT_ROOM, shortAnswer } from '../short-answer/short-answer';
import { sections, tableSection, wrap, wrapSentences, type Layout } from '../text-layout';
import { columnsOf, findingLines, nextLines } from './finding-lines';
import { maskedTables } from './tables';

export interface TextOptions {
  readonly mask: Mask;
  readonly layout: Layout;
  /** Every finding in full, and the tables. */
  readonly all?: boolean | undefined;
  /** What to type before an id to see that finding. */
  readonly showCommand: string;
}

interface Fit extends Layout {
  /** For a paragraph. */
  readonly maxLines: number;
}

const MAX_CLEAN_LINES = 15;
const MAX_LINES = 30;
/** A cause and its nearest effects are worth more than the end of a paragraph. */
const MIN_ROOM = 4;
const PARAGRAPH_LINES = [5, 3, 2];
const FIRST_FINDING_LINES = 4;
const OTHER_FINDING_LINES = 2;

export function textReport(model: JudgedModel, { mask, layout, all, showCommand }: TextOptions): string {
  if (all) {
    const answer = shortAnswer(model, { mask, room: Infinity });
    const tables = maskedTables(model, mask).map((table) => [tableSection(table, layout)]);
    return sections([...answerSections(answer, { ...layout, maxLines: Infinity }, showCommand), ...tables]);
  }
  const limit = model.verdict.state === 'clean' ? MAX_CLEAN_LINES : MAX_LINES;
  let text = '';
  for (const { room, maxLines } of shrinkingSizes()) {
    const answer = shortAnswer(model, { mask, room });
    text = sections(answerSections(answer, { ...layout, maxLines }, showCommand));
    if (text.trimEnd().split('\n').length <= limit) break;
  }
  return text;
}

function* shrinkingSizes(): Generator<{ room: number; maxLines: number }> {
  const [roomiest = Infinity, ...tighter] = PARAGRAPH_LINES;
  for (let room = DEFAULT_ROOM; room >= MIN_ROOM; room -= 1) yield { room, maxLines: roomiest };
  for (const maxLines of tighter) yield { room: MIN_ROOM, maxLines };
  for (let room = MIN_ROOM - 1; room >= 1; room -= 1) yield { room, maxLines: Math.min(...tighter) };
}

function answerSections(answer: ShortAnswer, fit: Fit, showCommand: string): string[][] {
  const { headline, damage, chain, next, others, comparison, time, read, notes } = answer;
  const { width, paint, maxLines } = fit;
  const paragraph = (sentences: readonly string[]): string[] => wrapSentences(sentences, width, maxLines);
  const columns = columnsOf([...chain, ...others], fit);
  return [
    [
      ...paragraph([headline]).map((line) => paint('bold', line)),
      ...paragraph(damage).map((line) => paint('warning', line)),
    ],
    [
      ...chain.flatMap((finding) =>
        findingLines(finding, columns, fit, Math.min(maxLines, FIRST_FINDING_LINES)),
      ),
      ...(next ? nextLines(next, columns.margin, width, Math.max(maxLines, 3)) : []),
    ],
    others.flatMap((finding) => findingLines(finding, columns, fit, OTHER_FINDING_LINES)),
    [...paragraph(comparison), ...newMessageLines(answer, fit)],
    [
      ...paragraph(time),
      ...paragraph(read),
      ...paragraph(notes),
      ...closingLines(answer, showCommand, width).map((line) => paint('dim', line)),
    ],
  ];
}

function newMessageLines({ newMessages }: ShortAnswer, { width, paint, maxLines }: Fit): string[] {
  return newMessages.slice(0, maxLines - 1).map(({ text, count, citation }) => {
    const [label, aside] = [`  New${count > 1 ? ` (${formatCount(count)}×)` : ''}: `, oneLine(citation.text)];
    return `${label}${wrap(text, width - label.length - aside.length - 2, 1).join('')}  ${paint('dim', aside)}`;
  });
}

function closingLines({ leftOut, chain, others }: ShortAnswer, showCommand: string, width: number): string[] {
  const [first] = [...chain, ...others];
  const more = first && `More: ${showCommand} ${first.id}`;
  const rest = leftOut && `Left out: ${leftOut}${first?.detail ? '' : ' (--all)'}.`;
  const both = joinParts([rest, more]);
  return both.length <= width ? wrap(both, width) : [rest, more].flatMap((text) => wrap(text ?? '', width));
}
