import type { TraceCluster } from '../../analysis/trace-clusters';
import type { Phrasing } from '../../diagnosis/words/phrasing';
import { fieldOf, type Trace } from '../../facts/syntax/trace';
import { labelOf, subjectOf } from '../../facts/syntax/trace-subject';
import {
  coveredMs,
  dominantItem,
  lengthOf,
  timeItems,
  waitsOf,
  type TimedItem,
} from '../../facts/syntax/trace-timing';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { excerpt } from '../../text/safe-text';
import { formatDuration } from '../../text/time';
import { codeBlock, escapeMarkdown } from '../markdown';

export interface TraceContext {
  /** From one, the slowest first. */
  readonly rank: number;
  readonly traceCount: number;
  readonly stall: TraceCluster | undefined;
  readonly say: Phrasing;
}

const BAR_CELLS = 20;
const MAX_ROWS = 40;
/** Truncation to milliseconds leaves this much uncovered in any trace. */
const ROUNDING_MS = 2;

export function describeTraceInFull(trace: Trace, context: TraceContext): string {
  const timed = timeItems(trace.items, trace.totalMs);
  const dominant = dominantItem(timed);
  return joinParts(
    [
      heading(trace),
      timed.length > 0 && codeBlock(stepRows(timed, trace.totalMs, dominant)),
      joinParts(
        [whereTimeWent(trace, timed, dominant), ...remarks(trace, context)].map(
          (line) => line && `- ${line}`,
        ),
        '\n',
      ),
    ],
    '\n\n',
  );
}

function quote(text: string): string {
  return escapeMarkdown(excerpt(text, 160));
}

function heading(trace: Trace): string {
  const subject = subjectOf(trace);
  const client = subject.client && `from ${quote(subject.client)}`;
  const address = fieldOf(trace.fields, 'client');
  const title = joinParts([
    `**${quote(labelOf(subject))}**`,
    client,
    address !== subject.client && address && `(${quote(address)})`,
  ]);
  return joinParts(
    [`${title} took **${formatDuration(trace.totalMs)}**`, subject.path && quote(subject.path)],
    '  \n',
  );
}

/** Each bar stands where its item ran, so that overlaps are seen rather than added up. */
function stepRows(items: readonly TimedItem[], totalMs: number, dominant: TimedItem | undefined): string {
  const rowsOf = (siblings: readonly TimedItem[], depth: number): string[] =>
    siblings.flatMap((timed) => {
      const { kind, name, durationMs } = timed.item;
      const isShortened = kind === 'nested' && durationMs - lengthOf(timed) > ROUNDING_MS;
      const duration = isShortened ? `≤${formatDuration(lengthOf(timed))}` : formatDuration(durationMs);
      const label = `${'  '.repeat(Math.min(depth, 12))}${excerpt(name, 60)}${timed === dominant ? ' ◀' : ''}`;
      return [
        `${bar(timed, totalMs)} ${duration.padStart(7)}  ${label}`,
        ...rowsOf(timed.children, depth + 1),
      ];
    });
  const rows = rowsOf(items, 0);
  const omitted = rows.splice(MAX_ROWS).length;
  return [...rows, ...(omitted > 0 ? [`… and ${countOf(omitted, 'more step')}`] : [])].join('\n');
}

function bar({ startMs, endMs }: TimedItem, totalMs: number): string {
  const cellMs = totalMs / BAR_CELLS || 1;
  const filled = Math.round((endMs - startMs) / cellMs);
  const offset = Math.min(Math.round(startMs / cellMs), BAR_CELLS - Math.max(filled, 1));
  return ('·'.repeat(offset) + ('█'.repeat(filled) || '│')).padEnd(BAR_CELLS, '·');
}

function whereTimeWent(
  { totalMs }: Trace,
  timed: readonly TimedItem[],
  dominant: TimedItem | undefined,
): string {
  if (!dominant) return `No step was printed, so all ${formatDuration(totalMs)} are not covered by any step.`;
  const uncoveredMs = totalMs - coveredMs(timed);
  const share = (durationMs: number): string => `${Math.round((100 * durationMs) / (totalMs || 1))}%`;
  const uncovered =
    uncoveredMs > ROUNDING_MS &&
    `${formatDuration(uncoveredMs)} not covered by any step (${share(uncoveredMs)} of ${formatDuration(totalMs)}).`;
  const { name } = dominant.item;
  const step = `**${quote(name)}**, ${formatDuration(lengthOf(dominant))} (${share(lengthOf(dominant))}).`;
  const hint = name.startsWith('About to ')
    ? ' A step is named after the point it reached: the time passed before it.'
    : '';
  if (uncoveredMs > lengthOf(dominant))
    return `**${uncovered}** Steps under a threshold are not printed.\n- Longest step: ${step}`;
  return joinParts([`Dominant step: ${step}${hint}`, uncovered], '\n- ');
}

function remarks(
  trace: Trace,
  { rank, traceCount, stall, say }: TraceContext,
): (string | false | undefined)[] {
  const { webhook } = waitsOf(trace);
  return [
    webhook &&
      `Webhook **${quote(webhook.name)}** took ${formatDuration(webhook.durationMs)}, which is not etcd time.`,
    stall &&
      `Part of the **storage stall** of ${formatDuration(stall.endMs - stall.startMs)} from ${say.time(stall.startMs)}, with ${countOf(stall.requests, 'request')} in all.`,
    `Rank ${formatCount(rank)} of ${formatCount(traceCount)} among this log's traces${rank === 1 ? ': the slowest' : ''}.`,
    trace.isUnfinished && 'The trace has no END line, so steps may be missing.',
  ];
}
