// What `show` says, as plain data, and its layout for a terminal.
import type { NextStep } from '../../protocol';
import type { Place } from '../../store/table';
import { oneLine } from '../../text/safe-text';
import type { ObjectRow } from '../objects/list-objects';
import { objectTables } from '../objects/object-tables';
import { commandLines, labelled, sections, wrap, type Layout } from '../text-layout';

export interface Page {
  readonly title: string;
  readonly subtitle: string;
  readonly parts: readonly Part[];
}

/** A part with nothing in it is not printed. */
export interface Part {
  readonly heading: string;
  readonly rows?: readonly ObjectRow[];
  readonly paragraphs?: readonly string[];
  /** Where the input states each paragraph, as far as it does. */
  readonly places?: readonly Place[];
  readonly excerpts?: readonly Excerpt[];
  readonly steps?: readonly NextStep[];
}

export interface Excerpt {
  readonly path: string;
  readonly heading: string;
  readonly records: readonly {
    readonly line: number;
    readonly text: string;
    readonly isCited: boolean;
    readonly isAfterGap: boolean;
  }[];
}

const INDENT = '  ';
const MAX_PARAGRAPH_LINES = 12;
const MAX_CITED_LINES = 14;

export function pageAsText({ title, subtitle, parts }: Page, layout: Layout): string {
  const { width, paint } = layout;
  const inner = { width: width - INDENT.length, paint };
  return sections([
    [
      ...wrap(title, width).map((line) => paint('bold', line)),
      ...wrap(subtitle, width).map((line) => paint('dim', line)),
    ],
    ...parts.map((part) => {
      const lines = linesOf(part, inner).map((line) => INDENT + line);
      return lines.length > 0 ? [paint('bold', oneLine(part.heading)), ...lines] : [];
    }),
  ]);
}

function linesOf({ rows = [], paragraphs = [], excerpts = [], steps = [] }: Part, layout: Layout): string[] {
  const { width } = layout;
  const hanging = (text: string): string[] =>
    wrap(text, width - INDENT.length, MAX_PARAGRAPH_LINES).map((line, index) =>
      index > 0 && paragraphs.length > 1 ? INDENT + line : line,
    );
  return [
    ...objectTables(rows, layout).flat(),
    ...paragraphs.flatMap(hanging),
    ...excerpts.flatMap((excerpt) => excerptLines(excerpt, layout)),
    ...steps.flatMap(({ text, command }) => [
      ...wrap(text, width),
      ...(command ? commandLines(command, 0, width) : []),
    ]),
  ];
}

/** A record of the context gets one line. A cited one keeps its start and its end, where a stack has its error. */
function excerptLines({ heading, records }: Excerpt, { width, paint }: Layout): string[] {
  const digits = Math.max(...records.map(({ line }) => `${line}`.length));
  const lines = records.flatMap(({ line, text, isCited, isAfterGap }) => {
    const gap = isAfterGap ? [paint('dim', `${' '.repeat(digits + 3)}┆`)] : [];
    const gutter = `${isCited ? '>' : ' '} ${`${line}`.padStart(digits)} │ `;
    const room = width - gutter.length;
    const plain = oneLine(text);
    if (!isCited)
      return [...gap, paint('dim', gutter + (plain.length > room ? `${plain.slice(0, room - 1)}…` : plain))];
    const all = text.split('\n').flatMap((one) => wrap(one, room));
    const half = MAX_CITED_LINES / 2;
    const kept = all.length > MAX_CITED_LINES ? [...all.slice(0, half), '…', ...all.slice(-half)] : all;
    return [...gap, ...labelled(gutter, kept)];
  });
  return [...wrap(heading, width), ...lines];
}
