// A finding in a terminal: its id and severity, its words, and beside them its time and its citation.
import { max } from 'd3-array';
import { gistOf } from '../../diagnosis/words/reason';
import type { AnswerFinding, NextStep } from '../../protocol';
import { asSentence, capitalise, joinParts } from '../../text/phrases';
import { oneLine } from '../../text/safe-text';
import { commandLines, labelled, wrap, wrapSentences, type Layout } from '../text-layout';
import { partsOfTitle } from '../title-parts';

export interface Columns {
  readonly idWidth: number;
  /** Where the words begin, and where the time and the citation do. */
  readonly margin: number;
  readonly aside: number;
}

const GAP = 2;
const MAX_DEPTH = 8;
const MIN_REASON_LENGTH = 20;
/** A longer citation reaches into the words' column. */
const MAX_ASIDE_SHARE = 0.2;

export function columnsOf(findings: readonly AnswerFinding[], { width }: Layout): Columns {
  const widest = (texts: readonly (string | undefined)[]): number => max(texts, (text) => text?.length) ?? 0;
  const roots = findings.filter(({ depth }) => depth === 0);
  const idWidth = widest(findings.map(({ id }) => id));
  const margin = idWidth + GAP + widest(findings.filter(showsSeverity).map(({ severity }) => severity)) + GAP;
  const words = widest(
    roots.flatMap((one) => [headingOf(one, one.title), one.insight, one.reason && `"${one.reason}"`]),
  );
  const asides = roots.flatMap(({ when, citation }) => [
    when,
    citation.text.length <= width * MAX_ASIDE_SHARE ? citation.text : '',
  ]);
  return { idWidth, margin, aside: Math.min(margin + words + GAP, width - widest(asides)) };
}

function showsSeverity({ depth, detail }: AnswerFinding): boolean {
  return depth === 0 || detail !== undefined;
}

function headingOf({ change, more }: AnswerFinding, title: string): string {
  return joinParts([change && `[${change}]`, title, more && `(and ${more})`]);
}

/** A title that is too long for a line is parted into what is wrong, and why. */
function partedTitle(finding: AnswerFinding, room: number): { what: string; why?: string | undefined } {
  const whole = headingOf(finding, finding.title);
  if (whole.length <= room) return { what: whole };
  const { what, why } = partsOfTitle(finding.title);
  return { what: headingOf(finding, what), why };
}

/** An effect gets its title alone, since the line above it says why. A cause's reason gets what its title leaves of `maxLines`. */
export function findingLines(
  finding: AnswerFinding,
  columns: Columns,
  layout: Layout,
  maxLines: number,
): string[] {
  const { id, rule, severity, depth, detail } = finding;
  const { width, paint } = layout;
  const branch = depth > 0 ? `${'  '.repeat(Math.min(depth, MAX_DEPTH) - 1)}└ ` : '';
  const indent = columns.margin + branch.length;
  const room = width - indent;
  const lines = detail
    ? [
        ...wrap(headingOf(finding, detail.message), room),
        ...wrap(`${finding.citation.text} [${rule}]`, room).map((line) => paint('dim', line)),
      ]
    : depth > 0
      ? wrap(partedTitle(finding, room).what, room, 2)
      : causeLines(finding, columns.aside - indent, room, maxLines, layout);
  const level = (showsSeverity(finding) ? severity : '').padEnd(columns.margin - columns.idWidth - GAP);
  const label = `${id.padEnd(columns.idWidth + GAP)}${paint(severity, level)}${branch}`;
  return [
    ...lines.map((line, index) => (index === 0 ? label : ' '.repeat(indent)) + line),
    ...(detail?.next ? nextLines(detail.next, indent, width) : []),
  ];
}

/** The time stands beside the title and the citation under it. Where the title is too long for that, they share a line. */
function causeLines(
  finding: AnswerFinding,
  asideAt: number,
  room: number,
  maxLines: number,
  { paint }: Layout,
): string[] {
  const { reason, insight, when, citation } = finding;
  const { what, why } = partedTitle(finding, room);
  const heading = wrap(what, room, 2);
  const fits = (line: string, at: number): boolean => line.length + GAP <= at;
  const beside = (line: string, aside: string, at: number): string => line.padEnd(at) + paint('dim', aside);
  const whenAt = Math.min(Math.max(asideAt, what.length + GAP), room - (when?.length ?? 0));
  const isWhenBeside =
    when !== undefined &&
    (why ?? reason ?? insight) !== undefined &&
    heading.length === 1 &&
    fits(what, whenAt);
  const aside = wrap(citation.text, Math.floor(room / 2), 1).join('');
  const rest = joinParts([!isWhenBeside && when, aside], ', ');
  const restAt = Math.min(asideAt, room - rest.length);
  const spare = Math.max(maxLines - heading.length, why ? 1 : 0);
  const laidOut = (reasonWidth: number): string[] => {
    const lines = [
      ...(isWhenBeside ? [beside(what, when, whenAt)] : heading),
      ...reasonLines(finding, why, reasonWidth, spare),
    ];
    const last = fits(lines.at(-1) ?? '', restAt) ? lines.pop() : '';
    return [...lines, beside(last ?? '', rest, restAt)];
  };
  // A reason keeps to its column, unless reaching past it saves a line.
  const [inColumn, wide] = [laidOut(restAt - GAP), laidOut(room)];
  return wide.length < inColumn.length ? wide : inColumn;
}

/** Room goes to the title's own reason, unless the quotation repeats it, then to the insight, and then to the quotation. */
function reasonLines(
  { title, reason, insight }: AnswerFinding,
  why: string | undefined,
  width: number,
  maxLines: number,
): string[] {
  const isQuoted = why !== undefined && !insight && holds(reason ?? '', why);
  const lead = why && !isQuoted ? asSentence(why.replace(/^[a-z]+(?= |$)/, capitalise)) : '';
  const both = wrapSentences([lead, insight ?? ''].filter(Boolean), width);
  const lines = both.length <= maxLines ? both : wrap(lead, width, maxLines);
  const cut = reason && !(lead && insight) ? quoted(reason, width, maxLines - lines.length) : [];
  const quotation = isQuoted || !holds(title, cut.join(' ').slice(1, -1)) ? cut : [];
  return lead ? [...lines, ...quotation] : [...quotation, ...lines];
}

function holds(text: string, part: string): boolean {
  return text.toLowerCase().includes(part.replace(/[.…]$/, '').toLowerCase());
}

function quoted(reason: string, width: number, maxLines: number): string[] {
  for (let length = width * maxLines; length >= MIN_REASON_LENGTH; length -= GAP) {
    const lines = wrap(`"${gistOf(oneLine(reason), length)}"`, width);
    if (lines.length <= maxLines) return lines;
  }
  return [];
}

export function nextLines(
  { text, command }: NextStep,
  indent: number,
  width: number,
  maxLines = Infinity,
): string[] {
  const label = `${' '.repeat(indent)}Next: `;
  return [
    ...labelled(label, wrap(text, width - label.length, maxLines)),
    ...(command ? commandLines(command, indent, width) : []),
  ];
}
