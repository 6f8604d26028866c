import { oneLine, printable } from '../text/safe-text';

/** Characters that mean something wherever they stand, and those that do only in some places. */
const SYNTAX = new RegExp(
  [
    /[\\`*[\]<>|~$@]/,
    /(?<![a-z\d])_|_(?![a-z\d])/,
    /&(?=#?\w+;)/,
    /^#|#(?=\d|$)/,
    /^[-+=](?=[-+= ]|$)/,
    /(?<=^\d{1,9})[.)](?= |$)/,
    /:(?=\/\/)|(?<=www)\./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const MARKUP = /^(`{3,})\w*\n([^]*?)\n\1$|\\([^a-z\d\s])|^\| :--.*\n|\*\*|`/gm;

/** Log text as one line of Markdown that renders as that text: no emphasis, HTML, links, mentions or icons. */
export function escapeMarkdown(text: string): string {
  return printable(text).replace(/\s+/g, ' ').replace(SYNTAX, '\\$&');
}

/** What this project's own Markdown says, for a reader that cannot render it. */
export function toPlainText(markdown: string): string {
  return markdown.replace(MARKUP, (_, _fence, block?: string, escaped?: string) => block ?? escaped ?? '');
}

export function codeBlock(text: string, language = 'text'): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}

export function inlineCode(text: string): string {
  return text.includes('`') ? escapeMarkdown(text) : `\`${oneLine(text)}\``;
}

/** Cells are plain text. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [
    row(headings),
    row(headings.map(() => ':--')),
    ...rows.map((cells) => row(cells.map(escapeMarkdown))),
  ].join('\n');
}
