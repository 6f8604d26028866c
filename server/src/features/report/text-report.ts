// The report for a terminal. It lists as many findings as fit on one screen.
import { max } from 'd3-array';
import type { JudgedModel } from '../../model/judged';
import type { Mask } from '../../model/masking';
import type { AnswerFinding, NextStep, ShortAnswer } from '../../protocol';
import { formatCount, joinParts } from '../../text/phrases';
import { oneLine, shorten } from '../../text/safe-text';
import { DEFAULT_ROOM, shortAnswer } from '../short-answer/short-answer';
import { commandLines, labelled, sections, tableSection, wrap, type Layout } from '../text-layout';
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
const MAX_DEPTH = 8;
const GAP = '  ';

export function textReport(model: JudgedModel, { mask, layout, all, showCommand }: TextOptions): string {
  if (all) {
    const answer = shortAnswer(model, { mask, room: Infinity });
    const tables = maskedTables(model, mask).map((table) => [tableSection(table, layout.paint)]);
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
  const paragraph = (sentences: readonly string[]): string[] => wrap(sentences.join(' '), width, maxLines);
  const columns = columnsOf([...chain, ...others], fit);
  return [
    [
      ...paragraph([headline]).map((line) => paint('bold', line)),
      ...paragraph(damage).map((line) => paint('warning', line)),
    ],
    [
      ...chain.flatMap((finding) => findingLines(finding, columns, fit, finding.depth === 0 ? 2 : 0)),
      ...(next ? nextLines(next, columns.margin, fit) : []),
    ],
    others.flatMap((finding) => findingLines(finding, columns, fit, 1)),
    [...paragraph(comparison), ...newMessageLines(answer, fit)],
    [
      ...time.flatMap((sentence) => paragraph([sentence])),
      ...paragraph(read),
      ...paragraph(notes),
      ...closingLines(answer, showCommand, width).map((line) => paint('dim', line)),
    ],
  ];
}

interface Columns {
  readonly idWidth: number;
  /** Where titles begin. */
  readonly margin: number;
  /** Where times and citations begin, unless the text before them is longer. */
  readonly aside: number;
}

function columnsOf(findings: readonly AnswerFinding[], { width }: Layout): Columns {
  const widest = (textOf: (finding: AnswerFinding) => string | undefined): number =>
    max(findings, (finding) => textOf(finding)?.length ?? 0) ?? 0;
  const idWidth = widest(({ id }) => id);
  const margin = idWidth + widest(({ severity }) => severity) + 2 * GAP.length;
  const roots = findings.filter(({ depth }) => depth === 0);
  const textWidth = max(roots, (one) =>
    Math.max(headingOf(one).length, (one.reason?.length ?? 0) + '""'.length),
  );
  const asideWidth = max(roots, ({ when = '', citation }) => Math.max(when.length, citation.text.length));
  return {
    idWidth,
    margin,
    aside: Math.min(margin + (textWidth ?? 0) + GAP.length, width - (asideWidth ?? 0)),
  };
}

function headingOf({ change, title, more }: AnswerFinding): string {
  return joinParts([change && `[${change}]`, title, more && `(and ${more})`]);
}

/** An effect gets its title alone. A cause also gets its time, its citation and so many lines of its reason. */
function findingLines(finding: AnswerFinding, columns: Columns, fit: Fit, reasonLines: number): string[] {
  const { id, severity, depth, reason, when, citation, detail } = finding;
  const { width, paint, maxLines } = fit;
  const branch = depth > 0 ? `${'  '.repeat(Math.min(depth, MAX_DEPTH) - 1)}└ ` : '';
  const indent = columns.margin + branch.length;
  const room = width - indent;
  const beside = (text: string, aside: string): string => {
    const start = Math.min(columns.aside - indent, room - aside.length);
    return `${text.padEnd(start - GAP.length)}${GAP}${paint('dim', oneLine(aside))}`;
  };
  const fits = (text: string, aside: string): boolean => text.length + GAP.length + aside.length <= room;

  const lines = wrap(headingOf(finding), room, Math.min(maxLines, detail ? Infinity : 2));
  if (detail) {
    lines.push(...wrap(detail.message, room), paint('dim', oneLine(`${detail.place} [${finding.rule}]`)));
  } else if (depth === 0) {
    const [title = '', titleEnd] = lines;
    const isWhenOnTitle = when !== undefined && titleEnd === undefined && fits(title, when);
    const aside = joinParts([!isWhenOnTitle && when, citation.text], GAP);
    if (isWhenOnTitle) lines[0] = beside(title, when);
    const quoted = reason ? quote(reason, room, aside.length + GAP.length, reasonLines) : [];
    const last = quoted.pop() ?? (titleEnd !== undefined && fits(titleEnd, aside) ? lines.pop() : '') ?? '';
    if (last === '' && isWhenOnTitle && fits(title, `${when}${GAP}${aside}`))
      lines[0] = beside(title, `${when}${GAP}${aside}`);
    else lines.push(...quoted, beside(last, aside));
  }
  const severityWidth = columns.margin - columns.idWidth - GAP.length;
  const label = `${id.padEnd(columns.idWidth)}${GAP}${paint(severity, (depth === 0 || detail ? severity : '').padEnd(severityWidth))}`;
  return [
    ...lines.map((line, index) => (index === 0 ? label + branch : ' '.repeat(indent)) + line),
    ...(detail?.next ? nextLines(detail.next, indent, fit) : []),
  ];
}

/** The last line leaves room for the citation. A reason is at the end of its text, so the middle gives way. */
function quote(reason: string, room: number, reserved: number, maxLines: number): string[] {
  const narrow = Math.max(room - reserved, room / 3);
  for (let length = Math.floor(narrow) * maxLines; ; length -= 4) {
    const lines = wrap(`"${shorten(reason, length - '""'.length)}"`, Math.floor(narrow));
    if (lines.length <= maxLines) return lines;
  }
}

function nextLines({ text, command }: NextStep, indent: number, { width, maxLines }: Fit): string[] {
  const label = 'Next: ';
  const lines = [
    ...labelled(label, wrap(text, width - indent - label.length, Math.max(maxLines, 3))),
    ...(command ? commandLines(command, width - indent) : []),
  ];
  return lines.map((line) => ' '.repeat(indent) + line);
}

function newMessageLines({ newMessages }: ShortAnswer, { width, paint, maxLines }: Fit): string[] {
  return newMessages.slice(0, maxLines - 1).map(({ text, count, citation }) => {
    const [label, aside] = [`  New${count > 1 ? ` (${formatCount(count)}×)` : ''}: `, oneLine(citation.text)];
    const [line] = quote(text, width - label.length, aside.length + GAP.length, 1);
    return `${label}${line}${GAP}${paint('dim', aside)}`;
  });
}

function closingLines({ leftOut, chain, others }: ShortAnswer, showCommand: string, width: number): string[] {
  const [first] = [...chain, ...others];
  const more = first && `More: ${showCommand} ${first.id}`;
  const rest = leftOut && `Left out: ${leftOut}${first?.detail ? '' : ' (--all)'}.`;
  const both = joinParts([rest, more]);
  return both.length <= width ? wrap(both, width) : [rest, more].flatMap((text) => wrap(text ?? '', width));
}
