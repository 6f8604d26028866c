// Colour that a grammar cannot give: it needs the model, or the editor has switched the grammar off.
import type { Range, SemanticTokens, SemanticTokensLegend } from 'vscode-languageserver';
import type { IndexedEntry } from '../model/entry-index';
import { parseTrace } from '../parse/trace';
import { dominantItem, lengthOf, timeItems } from '../parse/trace-timing';
import {
  comparePositions,
  EntryText,
  firstLineOf,
  headerEndOf,
  onLine,
  type LogDocument,
} from './log-document';

const TOKEN_TYPES = ['klogHeader', 'klogWarning', 'klogError', 'klogDominantStep'] as const;
export const TOKEN_LEGEND: SemanticTokensLegend = { tokenTypes: [...TOKEN_TYPES], tokenModifiers: [] };

/** Above either of these VS Code runs no grammar. */
export const MAX_GRAMMAR_LENGTH = 20 * 1024 * 1024;
export const MAX_GRAMMAR_LINES = 300_000;
const MAX_TOKENS = 1_000_000;
/** A range is what is on screen, but one flattened line can be the whole log. */
const MAX_RANGE_TOKENS = 50_000;
const MAX_LINES_PER_ENTRY = 5000;

interface Token {
  readonly range: Range;
  readonly type: (typeof TOKEN_TYPES)[number];
}

export function semanticTokens(document: LogDocument, range?: Range): SemanticTokens {
  const { index, text } = document;
  const from = range
    ? (index.entryAt(range.start.line, range.start.character)?.ordinal ??
      index.ordinalBefore(range.start.line, 0))
    : 0;
  const to = range ? index.ordinalBefore(range.end.line, range.end.character) + 1 : index.length;
  const hasGrammar = text.length <= MAX_GRAMMAR_LENGTH && text.lineCount <= MAX_GRAMMAR_LINES;
  const tokens: Token[] = [];
  for (const entry of index.between(from, to)) {
    if (tokens.length >= (range ? MAX_RANGE_TOKENS : MAX_TOKENS)) break;
    tokens.push(...levelTokens(document, entry, hasGrammar, range?.start.line ?? 0));
    if (entry.traceMs >= 0) tokens.push(...dominantStepToken(document, entry));
  }
  return { data: encodeTokens(tokens) };
}

function levelTokens(
  document: LogDocument,
  entry: IndexedEntry,
  hasGrammar: boolean,
  firstLine: number,
): Token[] {
  if (hasGrammar && entry.level === 'info') return [];
  const headerEnd = headerEndOf(document, entry);
  const isColouredByGrammar = hasGrammar && (headerEnd !== undefined || entry.kind === 'crash');
  if (isColouredByGrammar) return [];

  const { line, column, endLine } = entry;
  const { end } = firstLineOf(document, entry);
  const header: Token[] = headerEnd
    ? [{ type: 'klogHeader', range: onLine(line, column + 1, headerEnd) }]
    : [];
  if (entry.level === 'info') return header;

  const type = entry.level === 'warning' ? 'klogWarning' : 'klogError';
  const ranges = headerEnd
    ? [onLine(line, column, column + 1), onLine(line, headerEnd, end.character)]
    : [onLine(line, column, end.character)];
  const from = Math.max(line + 1, firstLine);
  const to = hasGrammar || entry.kind === 'crash' ? line : Math.min(endLine, from + MAX_LINES_PER_ENTRY);
  for (let next = from; next <= to; next += 1) ranges.push(onLine(next, 0, document.text.lineLength(next)));
  return [...header, ...ranges.map((range): Token => ({ range, type }))];
}

/** Only a step that took a good share of the time: the longest of a few short ones would mislead. */
function dominantStepToken(document: LogDocument, indexed: IndexedEntry): Token[] {
  const text = new EntryText(document, indexed);
  const trace = parseTrace(text.entry?.message ?? '');
  const dominant = trace && dominantItem(timeItems(trace.items, trace.totalMs));
  if (!trace || !dominant || lengthOf(dominant) < trace.totalMs / 4) return [];
  const { name, row } = dominant.item;
  const start = name.includes('\n') ? undefined : text.locateAfter(trace.tag, row, name);
  return start
    ? [
        {
          type: 'klogDominantStep',
          range: onLine(start.line, start.character, start.character + name.length),
        },
      ]
    : [];
}

function encodeTokens(tokens: Token[]): number[] {
  const data: number[] = [];
  let previous = onLine(0, 0, 0);
  for (const { range, type } of tokens.sort((a, b) => comparePositions(a.range.start, b.range.start))) {
    const { start, end } = range;
    if (end.character === start.character || comparePositions(start, previous.end) < 0) continue;
    const lineDelta = start.line - previous.start.line;
    const columnDelta = start.character - (lineDelta === 0 ? previous.start.character : 0);
    data.push(lineDelta, columnDelta, end.character - start.character, TOKEN_TYPES.indexOf(type), 0);
    previous = range;
  }
  return data;
}
