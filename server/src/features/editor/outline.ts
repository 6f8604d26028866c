// Runs, phases and what happened in them. Children lie inside their parents and siblings never overlap.
import { SymbolKind, type DocumentSymbol, type Range } from 'vscode-languageserver';
import type { Run, Span } from '../../analysis/run';
import { nameTrace } from '../../diagnosis/words/traces';
import { stallOf, type LogModel } from '../../model/log-model';
import { formatCount, joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { listedFindings, listedRuns, omittedFrom, slowestTraces } from '../budgets';
import { describeRun, formatMoment, nameRun } from '../labels';
import { loggedPhases, segmentsInOrder, type PhaseSegment } from '../segments';
import {
  comparePositions,
  firstLineOf,
  rangeOf,
  type LogDocument,
  type OutlineFinding,
} from './log-document';
import { phaseAt } from './phase-at';

/** More than this stalls the editor. */
const MAX_SYMBOLS = 5000;

interface Node {
  readonly name: string;
  readonly detail: string;
  readonly kind: SymbolKind;
  readonly ordinal: number;
  /** The first record after it. */
  endOrdinal: number;
  /** A node holds those of a greater depth that begin inside it. */
  readonly depth: number;
}

const Depth = { run: 0, phase: 1, stall: 2, leaf: 3 } as const;

export function outline(document: LogDocument): DocumentSymbol[] {
  const { model } = document;
  const showsRuns = model.runs.length > 1 && !hasInterleavedRuns(model);
  // In order of importance.
  const nodes = [
    ...(showsRuns ? listedRuns(model).map((run, index) => runNode(model, run, index)) : []),
    ...segmentsInOrder(model).map((segment) =>
      phaseNode(document, segment, model.runs.length > 1 && !showsRuns),
    ),
    ...findingNodes(document),
    ...evidenceNodes(model),
    ...slowestTraces(model).map(({ fact, place }) =>
      leaf(nameTrace(fact), formatDuration(fact.totalMs), SymbolKind.Method, place.ordinal),
    ),
  ];
  const { phases, traces } = omittedFrom(model);
  const omitted = nodes.splice(MAX_SYMBOLS).length + phases + traces;
  const symbols = nest(document, nodes);
  const [first] = symbols;
  if (first && omitted > 0)
    first.detail = `${first.detail} · ${formatCount(omitted)} smaller items of this log are not listed`;
  return symbols;
}

function hasInterleavedRuns({ runs }: LogModel): boolean {
  return runs.some((run, index) => run.first.ordinal < (runs[index - 1]?.lastOrdinal ?? -1));
}

function runNode(model: LogModel, run: Run, index: number): Node {
  const name = `Process ${index + 1}: ${nameRun(run)}`;
  return {
    name,
    detail: describeRun(model, run),
    kind: SymbolKind.Namespace,
    ordinal: run.first.ordinal,
    endOrdinal: run.lastOrdinal + 1,
    depth: Depth.run,
  };
}

function phaseNode(
  document: LogDocument,
  { phase, start, endOrdinal, isContinued }: PhaseSegment,
  namesRun: boolean,
): Node {
  const { model } = document;
  const timed = phaseAt(document, phase.start);
  const { name } = timed ?? phase;
  return {
    name: isContinued ? `${name} (continued)` : name,
    detail: joinParts(
      [
        formatMoment(model, start.timeMs),
        !isContinued && !model.isExcerpt && timed?.length,
        namesRun && nameRun(phase.run),
      ],
      ' · ',
    ),
    kind: phase.kind === 'install' ? SymbolKind.Package : SymbolKind.Module,
    ordinal: start.ordinal,
    endOrdinal,
    depth: Depth.phase,
  };
}

/** The errors and warnings that stand in a span, with its first record counted as zero. */
export function outlineFindings(model: LogModel, { from, to }: Span): OutlineFinding[] {
  return listedFindings(model).flatMap(({ finding, title }) => {
    const { severity, place, startMs } = finding;
    if (severity === 'info' || place.ordinal < from || place.ordinal >= to) return [];
    const last = stallOf(finding)?.traces.at(-1);
    const endOrdinal = last && Math.min(last.place.ordinal + 1, to) - from;
    return { title, ordinal: place.ordinal - from, leadMs: place.timeMs - startMs || 0, endOrdinal };
  });
}

function findingNodes({ model, inBundle }: LogDocument): Node[] {
  const findings = inBundle?.findings ?? outlineFindings(model, { from: 0, to: model.records.length });
  return findings.map(({ title, ordinal, leadMs, endOrdinal }) => {
    const moment = formatMoment(model, model.records.placeAt(ordinal).timeMs - leadMs);
    const node = leaf(title, moment, SymbolKind.Event, ordinal);
    return endOrdinal === undefined ? node : { ...node, endOrdinal, depth: Depth.stall };
  });
}

function evidenceNodes(model: LogModel): Node[] {
  return loggedPhases(model).flatMap(({ services, groups }) => [
    ...services.map(({ name, addresses, place }) =>
      leaf(name, joinParts(['Service', addresses]), SymbolKind.Interface, place.ordinal),
    ),
    ...groups.map(({ name, place }) => leaf(name, 'API group', SymbolKind.Class, place.ordinal)),
  ]);
}

function leaf(name: string, detail: string, kind: SymbolKind, ordinal: number): Node {
  return {
    name: name.trim() || '(unnamed)',
    detail,
    kind,
    ordinal,
    endOrdinal: ordinal + 1,
    depth: Depth.leaf,
  };
}

function nest(document: LogDocument, unsorted: readonly Node[]): DocumentSymbol[] {
  const nodes = unsorted
    .toSorted((a, b) => a.ordinal - b.ordinal || a.depth - b.depth)
    .filter(
      (node, index, all) => node.ordinal !== all[index - 1]?.ordinal || node.depth !== all[index - 1]?.depth,
    );
  let position = 0;

  function childrenOf(parentDepth: number, parentEnd: number): DocumentSymbol[] {
    const symbols: DocumentSymbol[] = [];
    for (let node; (node = nodes[position]) && node.depth > parentDepth && node.ordinal < parentEnd;) {
      position += 1;
      const children = childrenOf(node.depth, Math.min(node.endOrdinal, parentEnd));
      const endOrdinal = Math.min(node.endOrdinal, parentEnd, nodes[position]?.ordinal ?? Infinity);
      const ranges = rangesOf(document, node.ordinal, endOrdinal);
      if (ranges)
        symbols.push({ name: node.name, detail: node.detail, kind: node.kind, ...ranges, children });
    }
    return symbols;
  }
  return childrenOf(-1, Infinity);
}

function rangesOf(
  document: LogDocument,
  ordinal: number,
  endOrdinal: number,
): { range: Range; selectionRange: Range } | undefined {
  const [first, last, next] = [ordinal, Math.max(ordinal, endOrdinal - 1), endOrdinal].map((at) =>
    document.model.records.at(at),
  );
  if (!first || !last) return undefined;
  let { end } = rangeOf(document, last);
  // The lines of another stream's record can stand between this one's.
  if (next && next.line <= end.line && next.line > last.line) end = firstLineOf(document, last).end;
  const selectionRange = firstLineOf(document, first);
  if (comparePositions(end, selectionRange.end) < 0) end = selectionRange.end;
  return { range: { start: rangeOf(document, first).start, end }, selectionRange };
}
