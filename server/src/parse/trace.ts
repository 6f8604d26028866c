// Both forms of a Trace block, read into one tree. docs/formats.md explains what the numbers mean.
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../words/time';
import { parseGoDuration } from './go-syntax';

export interface TraceItem {
  readonly kind: 'step' | 'nested';
  readonly name: string;
  readonly fields: string;
  /** As printed. For a nested trace it runs until the block was printed, so it overstates. */
  readonly durationMs: number;
  /** From the start of the whole trace. */
  startMs: number;
  /** Which of the block's `Trace[id]:` lines holds it, and which holds its last descendant. */
  readonly row: number;
  lastRow: number;
  readonly children: TraceItem[];
}

export interface Trace {
  /** `Trace[123]:` */
  readonly tag: string;
  readonly name: string;
  readonly fields: string;
  readonly totalMs: number;
  readonly items: readonly TraceItem[];
  /** The log ends, or was cut, before the END that this form always has. */
  readonly isUnfinished: boolean;
}

/** Deeper items are shown flat. */
export const MAX_TRACE_DEPTH = 64;

const TAG = /^Trace\[\d+\]:/;
const TOTAL = '(total time: ';
const OLD_STEP = /^\[(\d[^\]\s]{0,30})\] \[(-?\d[^\]\s]{0,30})\] ?/;
const ITEM_TAIL = /^ (-?\d+)ms \((\d\d:\d\d:\d\d\.\d+)\)(\]*)/;

export function parseTrace(message: string): Trace | undefined {
  const tag = TAG.exec(message)?.[0];
  if (!tag) return undefined;
  const rows = message.split(tag).slice(1);
  const first = rows[0] ?? '';
  const total = first.lastIndexOf(TOTAL);
  const started = first.lastIndexOf(' (', total - 2);
  const printedTotalMs = parseGoDuration(first.slice(total + TOTAL.length, first.indexOf(')', total)));
  if (total < 0 || started < 0 || !(printedTotalMs >= 0)) return undefined;

  const [name, fields] = splitName(first.slice(0, started).trim());
  if (first.startsWith(' (started: ', started)) {
    return { tag, name, fields, totalMs: printedTotalMs, items: readOldSteps(rows), isUnfinished: false };
  }
  // The first line truncates the total to milliseconds; END has all of it.
  const end = rows.length > 1 ? OLD_STEP.exec(rows.at(-1)?.trim() ?? '') : null;
  const totalMs = (end && parseGoDuration(end[1] ?? '')) || printedTotalMs;
  const startOfDayMs = parseTimeOfDay(first.slice(first.indexOf(' ', started + 2) + 1, total - 2));
  return { tag, name, fields, totalMs, items: readItems(rows, startOfDayMs, totalMs), isUnfinished: !end };
}

function splitName(text: string): [name: string, fields: string] {
  if (!text.startsWith('"')) return [text, ''];
  const close = text.indexOf('" ');
  return close < 0 ? [text.slice(1, -1), ''] : [text.slice(1, close), text.slice(close + 2)];
}

/** Through 1.18: `[since the start] [this step] label`. */
function readOldSteps(rows: readonly string[]): TraceItem[] {
  return rows.flatMap((text, row): TraceItem[] => {
    const step = OLD_STEP.exec(text.trim());
    const durationMs = parseGoDuration(step?.[2] ?? '');
    const startMs = parseGoDuration(step?.[1] ?? '') - durationMs;
    if (!step || Number.isNaN(startMs)) return [];
    const name = text.trim().slice(step[0].length);
    return [{ kind: 'step', name, fields: '', durationMs, startMs, row, lastRow: row, children: [] }];
  });
}

/** Nesting follows the brackets, because pastes lose the indentation. */
function readItems(rows: readonly string[], startOfDayMs: number, totalMs: number): TraceItem[] {
  const top: TraceItem[] = [];
  const all: TraceItem[] = [];
  const open: TraceItem[] = [];
  let hasOnlyZeroSeconds = true;

  for (let row = 1; row < rows.length; row += 1) {
    const text = rows[row]?.trimStart() ?? '';
    const isStep = text.startsWith('---');
    const tailStart = text.lastIndexOf(' ', text.lastIndexOf('ms ('));
    const tail = isStep || text.startsWith('["') ? ITEM_TAIL.exec(text.slice(tailStart)) : null;
    if (!tail) continue;

    const [, duration, stamp = '', closers = ''] = tail;
    const [name, fields] = splitName(text.slice(isStep ? 3 : 1, tailStart));
    const durationMs = Number(duration);
    // A step is stamped with its end, a nested trace with its start.
    const startMs = sinceStart(parseTimeOfDay(stamp), startOfDayMs) - (isStep ? durationMs : 0);
    const kind = isStep ? 'step' : 'nested';
    const item: TraceItem = { kind, name, fields, durationMs, startMs, row, lastRow: row, children: [] };
    hasOnlyZeroSeconds &&= stamp.startsWith('00', 6);

    const ancestors = open.length > MAX_TRACE_DEPTH ? open.slice(0, MAX_TRACE_DEPTH) : open;
    for (const ancestor of ancestors) ancestor.lastRow = row;
    (ancestors.at(-1)?.children ?? top).push(item);
    all.push(item);
    if (!isStep) open.push(item);
    open.length = Math.max(0, open.length - closers.length);
  }

  const isMisplaced = (item: TraceItem): boolean => !(item.startMs >= -2 && item.startMs <= totalMs);
  if (hasOnlyZeroSeconds && all.some(isMisplaced)) restoreSeconds(top, 0, totalMs);
  return top;
}

/** Kubernetes 1.19 to 1.21 print `00` for the seconds. Take the earliest second that fits. */
function restoreSeconds(items: readonly TraceItem[], parentStartMs: number, totalMs: number): void {
  let earliestMs = parentStartMs;
  for (const item of items) {
    if (item.kind === 'nested') {
      item.startMs = totalMs - item.durationMs;
      restoreSeconds(item.children, item.startMs, totalMs);
    } else {
      const missingSeconds = Math.max(0, Math.ceil((earliestMs - 2 - item.startMs) / SECOND_MS));
      item.startMs = Math.min(item.startMs + missingSeconds * SECOND_MS, totalMs - item.durationMs);
      earliestMs = item.startMs + item.durationMs;
    }
  }
}

function parseTimeOfDay(stamp: string): number {
  const minutes = Number(stamp.slice(0, 2)) * 60 + Number(stamp.slice(3, 5));
  return minutes * MINUTE_MS + Math.round(Number(stamp.slice(6)) * SECOND_MS);
}

function sinceStart(timeOfDayMs: number, startOfDayMs: number): number {
  const offsetMs = timeOfDayMs - startOfDayMs || 0;
  return offsetMs < -DAY_MS / 2 ? offsetMs + DAY_MS : offsetMs;
}

const NEXT_FIELD = /,[A-Za-z][\w-]*:/g;

/** Fields are not escaped, so a value runs to the next thing that looks like a key. */
export function fieldOf(fields: string, key: string): string | undefined {
  const label = `${key}:`;
  let start = fields.indexOf(label);
  while (start > 0 && fields[start - 1] !== ',') start = fields.indexOf(label, start + 1);
  if (start < 0) return undefined;
  NEXT_FIELD.lastIndex = start + label.length;
  return fields.slice(start + label.length, NEXT_FIELD.exec(fields)?.index) || undefined;
}
