import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import type { IndexedEntry } from '../model/entry-index';
import { findingOfGroup } from '../model/log-model';
import { parseStructured } from '../parse/structured';
import { parseTrace } from '../parse/trace';
import { storageStall } from '../rules/catalogue/storage-stall';
import { classify } from '../rules/classify';
import type { Finding } from '../rules/finding';
import type { Rule } from '../rules/rule';
import type { Entry } from '../scan/entry';
import { excerpt } from '../words/log-text';
import { joinParts } from '../words/phrases';
import { formatDuration } from '../words/time';
import { applyRuleSettings } from './findings-in-force';
import { EntryText, headerEndOf, type LogDocument } from './log-document';
import { codeBlock, escapeMarkdown, table } from './markdown';
import { describeTraceInFull } from './trace-hover';

const MAX_VALUE_LENGTH = 600;
const MAX_BLOCK_LENGTH = 4000;
const MAX_PAIRS = 40;
/** In JSON, or among colour codes, about this much of the line tells the time. */
const DISGUISED_HEADER_LENGTH = 30;

export function hover(document: LogDocument, position: Position): Hover | null {
  const indexed = document.index.entryAt(position.line, position.character);
  const entry = indexed && new EntryText(document, indexed).entry;
  if (!indexed || !entry) return null;

  const headerEnd = headerEndOf(document, indexed) ?? indexed.column + DISGUISED_HEADER_LENGTH;
  const isOnHeader =
    indexed.kind === 'record' && position.line === indexed.line && position.character < headerEnd;
  const sections = [
    isOnHeader && describeTime(document, indexed),
    entry.isTrace ? describeTraceAt(document, indexed, entry) : explain(document, indexed, entry),
    !isOnHeader && describePairs(entry),
  ];
  const value = joinParts(sections, '\n\n---\n\n');
  return value ? { contents: { kind: MarkupKind.Markdown, value } } : null;
}

function describeTime({ model, index }: LogDocument, entry: IndexedEntry): string {
  // Text between records carries the time of the record before it.
  const sincePreviousMs = entry.timeMs - (index.at(entry.ordinal - 1)?.timeMs ?? NaN);
  const previous = `${formatDuration(Math.abs(sincePreviousMs))} ${sincePreviousMs < 0 ? 'before' : 'since'} the previous record`;
  const sinceStart = `${formatDuration(entry.timeMs - model.totals.startMs)} since the start of the log`;
  return joinParts(
    [`**${model.clock.format(entry.timeMs)}**`, sinceStart, !Number.isNaN(sincePreviousMs) && previous],
    ' · ',
  );
}

function describeTraceAt({ model, index }: LogDocument, indexed: IndexedEntry, entry: Entry): string {
  const trace = parseTrace(entry.message);
  if (!trace)
    return "This trace's first line is missing or cut off, so its operation and total time are unknown.";
  const stall = model.stalls.find(({ groupIds }) => groupIds.includes(indexed.groupId));
  const rank = index.countTracesSlowerThan(indexed.traceMs) + 1;
  const description = describeTraceInFull(trace, { rank, traceCount: model.traces.count, stall });
  const isStallStart = stall?.first.place.ordinal === indexed.ordinal;
  return joinParts([description, isStallStart && `**Next step:** ${storageStall.nextStep}`], '\n\n');
}

function explain({ model, settings }: LogDocument, indexed: IndexedEntry, entry: Entry): string | undefined {
  const finding =
    findingOfGroup(model, indexed.groupId) ??
    model.findings.find(({ place }) => place.ordinal === indexed.ordinal);
  if (finding) return applyRuleSettings(finding, settings) && explainFinding(finding, indexed);
  const rule = indexed.kind === 'record' ? classify(entry, true)?.rule : undefined;
  return rule && explainRule(rule, `${rule.isRoutine ? 'Routine: ' : ''}${rule.title}`);
}

function explainFinding(finding: Finding, { ordinal }: IndexedEntry): string {
  const { rule, title, message, advice, place } = finding;
  return joinParts(
    [
      explainRule(rule, title, advice?.text),
      advice && codeBlock(advice.command, 'sh'),
      // On its first record the editor shows the diagnostic, which has these words.
      ordinal !== place.ordinal &&
        `Part of the finding on line ${place.line + 1}: ${escapeMarkdown(message)}`,
    ],
    '\n\n',
  );
}

function explainRule({ id, meaning, nextStep }: Rule, title: string, advice = nextStep): string {
  return `**${escapeMarkdown(title)}** (\`${id}\`)\n\n${meaning}\n\n**Next step:** ${advice}`;
}

function describePairs({ kind, message }: Entry): string | undefined {
  const structured = kind === 'record' ? parseStructured(message) : undefined;
  if (!structured || structured.pairs.length === 0) return undefined;
  const pairs = structured.pairs.slice(0, MAX_PAIRS);
  const blocks = pairs.filter(({ value }) => value.trim().includes('\n'));
  const rows = pairs.map((pair) => [
    pair.key,
    blocks.includes(pair) ? '(below)' : excerpt(pair.value, MAX_VALUE_LENGTH),
  ]);
  return joinParts(
    [
      `**${escapeMarkdown(excerpt(structured.text, MAX_VALUE_LENGTH)) || '(no message)'}**`,
      table(['Key', 'Value'], rows),
      structured.pairs.length > MAX_PAIRS && `Only the first ${MAX_PAIRS} keys are shown.`,
      ...blocks.map(
        ({ key, value }) =>
          `${escapeMarkdown(key)}:\n${codeBlock(value.length > MAX_BLOCK_LENGTH ? `${value.slice(0, MAX_BLOCK_LENGTH)}…` : value)}`,
      ),
    ],
    '\n\n',
  );
}
