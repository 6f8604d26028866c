// The tables of the terminal report and the Markdown report.
import { sort } from 'd3-array';
import { writerOf } from '../../analysis/logs';
import { isInferred } from '../../analysis/phases/phase-lengths';
import { endingOf } from '../../analysis/run';
import { traces } from '../../facts/traces';
import { pathOf, type LogModel } from '../../model/log-model';
import { timedPhasesOf } from '../../model/timed-phases';
import type { Place } from '../../store/table';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { listedLogs, listedPhases, mostImportant, slowestTraces } from '../budgets';
import { describeEnding, formatMoment, nameRun } from '../labels';
import { describeStalls, formatLength, noteOn } from '../phase-words';

export interface ReportTable {
  readonly title: string;
  readonly headings: readonly string[];
  /** The columns that hold numbers. */
  readonly rightAligned: readonly number[];
  readonly rows: readonly (readonly string[])[];
  readonly footnote: string | undefined;
}

/** Each row stands for a record, and is given its line later. */
interface PlacedTable extends Omit<ReportTable, 'rows'> {
  readonly rows: readonly (readonly [Place, ...string[]])[];
}

const MAX_LOGS = 15;
const MAX_RUNS = 20;
const MAX_PHASES = 60;
const MAX_TRACES = 5;

export function reportTables(model: LogModel): ReportTable[] {
  const placed = [runTable(model), phaseTable(model), traceTable(model)];
  return [...placed.map((table) => withLines(model, table)), logTable(model)].filter(
    ({ rows }) => rows.length > 0,
  );
}

/** `12`, or `12:340` where records share a line. */
function lineOf({ totals }: LogModel, { line, column }: Place): string {
  return `${line + 1}${totals.isFlattened ? `:${column + 1}` : ''}`;
}

/** The line, after its file in a bundle. */
export function citationOf(model: LogModel, place: Place): string {
  return joinParts([model.isBundle && pathOf(model, place), lineOf(model, place)], ':');
}

/** In a bundle the file is named once if the rows share it. */
function withLines(
  model: LogModel,
  { title, headings, rightAligned, rows, footnote }: PlacedTable,
): ReportTable {
  const [path, another] = model.isBundle ? new Set(rows.map(([place]) => pathOf(model, place))) : [];
  return {
    title: path && !another ? `${title}, in ${path}` : title,
    headings: ['Line', ...headings, ...(another ? ['File'] : [])],
    rightAligned: [0, ...rightAligned.map((column) => column + 1)],
    rows: rows.map(([place, ...cells]) => [
      lineOf(model, place),
      ...cells,
      ...(another ? [pathOf(model, place)] : []),
    ]),
    footnote,
  };
}

/** A bundle has a run for every container, and only those that ended are news. */
function runTable(model: LogModel): PlacedTable {
  const { isBundle, runs: all } = model;
  const runs = isBundle ? all.filter((run) => endingOf(run) !== 'open') : all.length > 1 ? all : [];
  return {
    title: isBundle ? 'Runs that ended' : 'Runs',
    headings: ['Start', 'Length', 'Process', 'Ending'],
    rightAligned: [1],
    rows: runs
      .slice(0, MAX_RUNS)
      .map((run) => [
        run.first,
        formatMoment(model, run.startMs),
        formatDuration(run.endMs - run.startMs || 0),
        (isBundle && (run.component ?? run.provenance.container)) || nameRun(run),
        describeEnding(run),
      ]),
    footnote: leftOut(runs.length - MAX_RUNS, 'later run'),
  };
}

function phaseTable(model: LogModel): PlacedTable {
  const phases = mostImportant(listedPhases(model), MAX_PHASES, ({ durationMs }) => durationMs);
  const isGuessed = phases.some((phase) => isInferred(phase) && phase.basis === 'log');
  const footnotes = [
    leftOut(timedPhasesOf(model).length - phases.length, 'shorter phase'),
    isGuessed && 'A log does not say when an install was ready, so there its length runs until the next one.',
  ];
  return {
    title: 'Phases',
    headings: ['Start', 'Length', 'Phase', 'Notes'],
    rightAligned: [1],
    rows: phases.map((phase) => [
      phase.place,
      formatMoment(model, phase.startMs),
      formatLength(phase),
      phase.name,
      joinParts([noteOn(phase), describeStalls(model, phase)], ', '),
    ]),
    footnote: joinParts(footnotes) || undefined,
  };
}

function traceTable(model: LogModel): PlacedTable {
  return {
    title: 'Slowest traces',
    headings: ['End', 'Length', 'Operation', 'Client'],
    rightAligned: [1],
    rows: slowestTraces(model)
      .slice(0, MAX_TRACES)
      .map(({ place, fact: { totalMs, label, client } }) => [
        place,
        formatMoment(model, place.timeMs),
        formatDuration(totalMs),
        label,
        client ?? '',
      ]),
    footnote: leftOut(model.tableOf(traces).length - MAX_TRACES, 'faster trace'),
  };
}

function logTable(model: LogModel): ReportTable {
  const all = model.isBundle ? listedLogs(model) : [];
  const logs = sort(
    all.filter(({ totals }) => totals.count > 0),
    ({ totals: { byLevel } }) => -(byLevel.error + byLevel.fatal),
    ({ totals }) => -totals.count,
  ).slice(0, MAX_LOGS);
  return {
    title: 'Logs',
    headings: ['Records', 'Errors', 'Writer', 'File'],
    rightAligned: [0, 1],
    rows: logs.map((log) => {
      const { count, byLevel } = log.totals;
      return [formatCount(count), formatCount(byLevel.error + byLevel.fatal), writerOf(log) ?? '', log.path];
    }),
    footnote: leftOut(all.length - logs.length, 'quieter log'),
  };
}

function leftOut(count: number, what: string): string | undefined {
  return count > 0 ? `${countOf(count, what)} not shown.` : undefined;
}
