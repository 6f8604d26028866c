import { sum } from 'd3-array';
import type { Position } from 'vscode-languageserver';
import { formatDateTime } from '../../analysis/calendar';
import { parseStructured } from '../../facts/syntax/structured';
import { parseTrace } from '../../facts/syntax/trace';
import { traces } from '../../facts/traces';
import { findingsByRecord, stallOf, type LogModel } from '../../model/log-model';
import type { LogRecord } from '../../scan/record';
import type { RecordRow } from '../../store/table';
import { joinParts } from '../../text/phrases';
import { excerpt } from '../../text/safe-text';
import { formatDuration } from '../../text/time';
import { describeStanding, explain } from './finding-hover';
import { phaseAt } from './phase-at';
import { headerEndOf, type LogDocument } from './log-document';
import { codeBlock, escapeMarkdown, table } from '../markdown';
import { phrasingOf } from '../phrasing';
import { describeRequest } from './request-hover';
import { describeTraceInFull } from './trace-hover';

const MAX_VALUE_LENGTH = 600;
const MAX_BLOCK_LENGTH = 4000;
const MAX_PAIRS = 40;
/** In JSON, or among colour codes, about this much of the line tells the time. */
const DISGUISED_HEADER_LENGTH = 30;

/** As Markdown. What a bundle says of the record stands for what the document would. */
export function hover(
  document: LogDocument,
  position: Position,
  inBundle?: { readonly explanation: string | undefined },
): string | undefined {
  const { model } = document;
  const row = model.records.rowAt(position.line, position.character);
  const record = row && document.recordAt(row.ordinal);
  if (!row || !record) return undefined;

  const headerEnd = headerEndOf(document, row) ?? row.column + DISGUISED_HEADER_LENGTH;
  const isOnHeader = row.kind === 'klog' && position.line === row.line && position.character < headerEnd;
  const sections = [
    isOnHeader && describeTime(model, row),
    describeRequest(record),
    inBundle ? inBundle.explanation : explainRecord(model, row, record.message),
    !model.isExcerpt && phaseAt(document, row)?.explanation,
    !isOnHeader && describePairs(record),
  ];
  return joinParts(sections, '\n\n---\n\n') || undefined;
}

export function explainRecord(model: LogModel, row: RecordRow, message: string): string | undefined {
  return /^Trace\[\d+\]:/.test(message) ? describeTraceAt(model, row, message) : explain(model, row);
}

function describeTime({ records, totals, calendar }: LogModel, { ordinal, timeMs }: RecordRow): string {
  // Text between records carries the time of the record before it.
  const sincePreviousMs = timeMs - (records.at(ordinal - 1)?.timeMs ?? NaN);
  const previous = `${formatDuration(Math.abs(sincePreviousMs))} ${sincePreviousMs < 0 ? 'before' : 'since'} the previous record`;
  const sinceStart = `${formatDuration(timeMs - totals.startMs)} since the start of the log`;
  return joinParts(
    [`**${formatDateTime(calendar, timeMs)}**`, sinceStart, !Number.isNaN(sincePreviousMs) && previous],
    ' · ',
  );
}

function describeTraceAt(model: LogModel, { ordinal }: RecordRow, message: string): string {
  const trace = parseTrace(message);
  if (!trace)
    return "This trace's first line is missing or cut off, so its operation and total time are unknown.";
  const finding = findingsByRecord(model).get(ordinal);
  const stall = finding && stallOf(finding);
  const all = model.tableOf(traces);
  const rank = 1 + sum(all, ({ fact }) => Number(fact.totalMs > trace.totalMs));
  const description = describeTraceInFull(trace, {
    rank,
    traceCount: all.length,
    stall,
    say: phrasingOf(model),
  });
  const isStallStart = stall?.first.place.ordinal === ordinal;
  return joinParts(
    [
      description,
      isStallStart && `**Next step:** ${finding?.rule.nextStep}`,
      finding && describeStanding(model, finding),
    ],
    '\n\n',
  );
}

function describePairs({ kind, message }: LogRecord): string | undefined {
  const structured = kind === 'klog' ? parseStructured(message) : undefined;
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
