import { FoldingRangeKind, type FoldingRange } from 'vscode-languageserver';
import { ROUTINE, type IndexedEntry } from '../model/entry-index';
import { parseTrace } from '../parse/trace';
import type { TraceItem } from '../parse/trace-items';
import { EntryText, type LogDocument } from './log-document';
import { segmentsInOrder } from './segments';

/** VS Code's default limit. */
const MAX_FOLDS = 5000;
const MIN_REPEATS = 4;
const MIN_LINES_WITH_NESTING = 3;

type Lines = Pick<FoldingRange, 'startLine' | 'endLine'>;

/** Traces come first when the budget is short, the slowest of them first. */
export function foldingRanges(document: LogDocument, budget = MAX_FOLDS): FoldingRange[] {
  const blocks = multiLineEntries(document);
  const traces = slowestFirst(blocks);
  const others = blocks.filter(({ traceMs }) => Number.isNaN(traceMs));
  const sources: (() => Iterable<FoldingRange>)[] = [
    () => traces.map(linesOf),
    () => phaseFolds(document),
    () => others.map(linesOf),
    () => nestedTraceFolds(document, traces),
    () => goroutineFolds(document, others),
    () => repeatFolds(document),
  ];

  // An editor has one fold for each line.
  const byStart = new Map<number, FoldingRange>();
  for (const source of sources) {
    if (byStart.size >= budget) break;
    for (const fold of source()) {
      if (fold.endLine > fold.startLine && !byStart.has(fold.startLine)) byStart.set(fold.startLine, fold);
      if (byStart.size >= budget) break;
    }
  }
  return withoutCrossings([...byStart.values()]);
}

/** The first lines of the traces that have a fold. */
export function foldedTraceLines(document: LogDocument): number[] {
  const starts = new Set(foldingRanges(document).map(({ startLine }) => startLine));
  return slowestFirst(multiLineEntries(document))
    .slice(0, MAX_FOLDS)
    .map(({ line }) => line)
    .filter((line) => starts.has(line));
}

function multiLineEntries({ index }: LogDocument): IndexedEntry[] {
  const entries: IndexedEntry[] = [];
  for (const entry of index.between()) if (entry.endLine > entry.line) entries.push(entry);
  return entries;
}

function slowestFirst(entries: readonly IndexedEntry[]): IndexedEntry[] {
  return entries.filter(({ traceMs }) => traceMs >= 0).sort((a, b) => b.traceMs - a.traceMs);
}

function linesOf({ line, endLine }: IndexedEntry): Lines {
  return { startLine: line, endLine };
}

function phaseFolds({ model, index }: LogDocument): FoldingRange[] {
  return segmentsInOrder(model).map(({ start, endOrdinal }) => ({
    startLine: start.line,
    endLine: index.at(endOrdinal - 1)?.endLine ?? start.line,
    kind: FoldingRangeKind.Region,
  }));
}

function* nestedTraceFolds(document: LogDocument, traces: readonly IndexedEntry[]): Generator<Lines> {
  for (const indexed of traces) {
    if (indexed.endLine - indexed.line < MIN_LINES_WITH_NESTING - 1) continue;
    const text = new EntryText(document, indexed);
    const trace = parseTrace(text.entry?.message ?? '');
    if (!trace) continue;
    const rows = text.locateAll(trace.tag);
    const foldsOf = (items: readonly TraceItem[]): Lines[] =>
      items.flatMap(({ row, lastRow, children }) => [
        { startLine: rows[row]?.line ?? 0, endLine: rows[lastRow]?.line ?? 0 },
        ...foldsOf(children),
      ]);
    yield* foldsOf(trace.items);
  }
}

function* goroutineFolds(document: LogDocument, entries: readonly IndexedEntry[]): Generator<Lines> {
  for (const indexed of entries) {
    if (indexed.level === 'info') continue;
    const { line, endLine } = indexed;
    const starts = document.text
      .find(/\bgoroutine \d+ (?:gp=|\[)/g, MAX_FOLDS, line, endLine)
      .map(({ start }) => start.line);
    yield* starts.map((startLine, position) => ({
      startLine,
      endLine: (starts[position + 1] ?? endLine + 1) - 1,
    }));
  }
}

/** Runs of records that are routine, or that come from one or two lines of source code in turn. */
function* repeatFolds({ model, index }: LogDocument): Generator<Lines> {
  const phaseStarts = new Set(segmentsInOrder(model).map(({ start }) => start.ordinal));
  let run: IndexedEntry[] = [];
  for (const entry of index.between()) {
    // A phase's first line holds the phase's own fold.
    const canRepeat =
      entry.kind === 'record' && Number.isNaN(entry.traceMs) && !phaseStarts.has(entry.ordinal);
    if (canRepeat && continuesRun(run, entry)) {
      run.push(entry);
      continue;
    }
    const isFolded = run.length >= MIN_REPEATS;
    if (isFolded) yield spanOf(run);
    // Two records that differ may be the start of a pair that repeats, such as a warning and its error.
    const previous = run.at(-1);
    run = canRepeat ? [entry] : [];
    if (canRepeat && previous && !isFolded && index.at(entry.ordinal + 1)?.sourceHash === previous.sourceHash)
      run.unshift(previous);
  }
  if (run.length >= MIN_REPEATS) yield spanOf(run);
}

function continuesRun(run: readonly IndexedEntry[], entry: IndexedEntry): boolean {
  const [first] = run;
  if (!first) return false;
  if (entry.groupId >= 0 || first.groupId >= 0) return entry.groupId === first.groupId;
  const isRoutine = entry.groupId === ROUTINE && run.slice(-2).some(({ groupId }) => groupId === ROUTINE);
  return isRoutine || [first, ...run.slice(-8)].some(({ sourceHash }) => sourceHash === entry.sourceHash);
}

function spanOf(run: readonly IndexedEntry[]): Lines {
  return { startLine: run[0]?.line ?? 0, endLine: run.at(-1)?.endLine ?? 0 };
}

/** Records of interleaved streams can straddle each other, and folds must nest. */
function withoutCrossings(folds: FoldingRange[]): FoldingRange[] {
  const open: FoldingRange[] = [];
  return folds
    .sort((a, b) => a.startLine - b.startLine)
    .filter((fold) => {
      while ((open.at(-1)?.endLine ?? Infinity) < fold.startLine) open.pop();
      return fold.endLine <= (open.at(-1)?.endLine ?? Infinity) && open.push(fold) > 0;
    });
}
