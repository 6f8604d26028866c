import { FoldingRangeKind, type FoldingRange } from 'vscode-languageserver';
import type { Finding } from '../../diagnosis/finding';
import { callSites } from '../../facts/call-sites';
import { parseTrace } from '../../facts/syntax/trace';
import type { TraceItem } from '../../facts/syntax/trace-items';
import { findingsByRecord, traceMsAt, type LogModel } from '../../model/log-model';
import { symptoms } from '../../rules/matching/symptoms';
import type { RecordRow } from '../../store/table';
import { segmentsInOrder } from '../segments';
import type { LogDocument } from './log-document';
import { locateAll } from './record-text';

/** VS Code's default limit. */
const MAX_FOLDS = 5000;
const MIN_REPEATS = 4;
const MIN_LINES_WITH_NESTING = 3;

type Lines = Pick<FoldingRange, 'startLine' | 'endLine'>;

/** What makes neighbouring records repeats of each other. */
interface Likeness {
  readonly row: RecordRow;
  readonly finding: Finding | undefined;
  readonly isNoise: boolean;
  readonly callSite: number | undefined;
}

/** Traces come first when the budget is short, the slowest of them first. */
export function foldingRanges(document: LogDocument, budget = MAX_FOLDS): FoldingRange[] {
  const { traces, others } = multiLineRecords(document.model);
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
  return multiLineRecords(document.model)
    .traces.slice(0, MAX_FOLDS)
    .map(({ line }) => line)
    .filter((line) => starts.has(line));
}

/** The slowest trace is first. */
function multiLineRecords(model: LogModel): Record<'traces' | 'others', RecordRow[]> {
  const traces: [RecordRow, number][] = [];
  const others: RecordRow[] = [];
  for (const row of model.records) {
    if (row.endLine === row.line) continue;
    const traceMs = traceMsAt(model, row);
    if (traceMs >= 0) traces.push([row, traceMs]);
    else others.push(row);
  }
  return { traces: traces.sort((a, b) => b[1] - a[1]).map(([row]) => row), others };
}

function linesOf({ line, endLine }: RecordRow): Lines {
  return { startLine: line, endLine };
}

function phaseFolds({ model }: LogDocument): FoldingRange[] {
  return segmentsInOrder(model).map(({ start, endOrdinal }) => ({
    startLine: start.line,
    endLine: model.records.at(endOrdinal - 1)?.endLine ?? start.line,
    kind: FoldingRangeKind.Region,
  }));
}

function* nestedTraceFolds(document: LogDocument, traces: readonly RecordRow[]): Generator<Lines> {
  // In file order, since each has to be scanned again.
  for (const row of traces.toSorted((a, b) => a.ordinal - b.ordinal)) {
    if (row.endLine - row.line < MIN_LINES_WITH_NESTING - 1) continue;
    const trace = parseTrace(document.recordAt(row.ordinal)?.message ?? '');
    if (!trace) continue;
    const rows = locateAll(document, row, trace.tag);
    const foldsOf = (items: readonly TraceItem[]): Lines[] =>
      items.flatMap(({ row, lastRow, children }) => [
        { startLine: rows[row]?.line ?? 0, endLine: rows[lastRow]?.line ?? 0 },
        ...foldsOf(children),
      ]);
    yield* foldsOf(trace.items);
  }
}

function* goroutineFolds(document: LogDocument, rows: readonly RecordRow[]): Generator<Lines> {
  for (const row of rows) {
    if (row.level === 'info') continue;
    const { line, endLine } = row;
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
function* repeatFolds({ model }: LogDocument): Generator<Lines> {
  const phaseStarts = new Set(segmentsInOrder(model).map(({ start }) => start.ordinal));
  let run: Likeness[] = [];
  for (const row of model.records) {
    // A phase's first line holds the phase's own fold.
    const canRepeat =
      row.kind === 'klog' && Number.isNaN(traceMsAt(model, row)) && !phaseStarts.has(row.ordinal);
    const likeness = canRepeat ? likenessOf(model, row) : undefined;
    if (likeness && continuesRun(run, likeness)) {
      run.push(likeness);
      continue;
    }
    const isFolded = run.length >= MIN_REPEATS;
    if (isFolded) yield spanOf(run);
    // Two records that differ may be the start of a pair that repeats, such as a warning and its error.
    const previous = run.at(-1);
    run = likeness ? [likeness] : [];
    if (
      likeness &&
      previous &&
      !isFolded &&
      model.tableOf(callSites).factOf(row.ordinal + 1) === previous.callSite
    )
      run.unshift(previous);
  }
  if (run.length >= MIN_REPEATS) yield spanOf(run);
}

function likenessOf(model: LogModel, row: RecordRow): Likeness {
  const symptom = model.tableOf(symptoms).factOf(row.ordinal);
  return {
    row,
    finding: findingsByRecord(model).get(row.ordinal),
    isNoise: symptom?.isNoise ?? false,
    callSite: model.tableOf(callSites).factOf(row.ordinal),
  };
}

function continuesRun(run: readonly Likeness[], next: Likeness): boolean {
  const [first] = run;
  if (!first) return false;
  if (next.finding || first.finding) return next.finding === first.finding;
  const isMoreNoise = next.isNoise && run.slice(-2).some((other) => other.isNoise);
  return isMoreNoise || [first, ...run.slice(-8)].some(({ callSite }) => callSite === next.callSite);
}

function spanOf(run: readonly Likeness[]): Lines {
  return { startLine: run[0]?.row.line ?? 0, endLine: run.at(-1)?.row.endLine ?? 0 };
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
