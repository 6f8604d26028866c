// The tables of a report that leaves nothing out.
import { sort } from 'd3-array';
import { writerOf } from '../../analysis/logs';
import { isInferred } from '../../analysis/phases/phase-lengths';
import { endingOf } from '../../analysis/run';
import { traces } from '../../facts/traces';
import type { LogModel } from '../../model/log-model';
import { masked, type Mask } from '../../model/masking';
import { timedPhasesOf } from '../../model/timed-phases';
import type { Place } from '../../store/table';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { BUDGET, listedLogs, listedPhases, slowestTraces } from '../budgets';
import { citationOf } from '../citations';
import { describeEnding, formatMoment, nameRun } from '../labels';
import { describeStalls, formatLength, noteOn } from '../phase-words';
import type { ReportTable } from '../text-layout';
import { comparisonTables } from './comparison-tables';

/** Each row stands for a record, and is given its line later. */
interface PlacedTable extends Omit<ReportTable, 'rows'> {
  readonly rows: readonly (readonly [Place, ...string[]])[];
}

const MAX_TRACES = 10;

export function maskedTables(model: LogModel, mask: Mask): ReportTable[] {
  const placed = [processTable(model), phaseTable(model), traceTable(model)];
  const tables = [...comparisonTables(model), ...placed.map((table) => cited(model, table)), logTable(model)];
  return masked(
    tables.filter(({ rows }) => rows.length > 0),
    mask,
  );
}

function cited(model: LogModel, { headings, rows, ...table }: PlacedTable): ReportTable {
  return {
    ...table,
    headings: [...headings, 'Where'],
    rows: rows.map(([place, ...cells]) => [...cells, citationOf(model, place).text]),
  };
}

/** A bundle has a process for every container, and only those that ended are news. */
function processTable(model: LogModel): PlacedTable {
  const { isBundle, runs: all } = model;
  const runs = isBundle ? all.filter((run) => endingOf(run) !== 'open') : all.length > 1 ? all : [];
  return {
    title: isBundle ? 'Processes that ended' : 'Processes',
    headings: ['Start', 'Length', 'Process', 'Ending'],
    rightAligned: [1],
    rows: runs
      .slice(0, BUDGET.runs)
      .map((run) => [
        run.first,
        formatMoment(model, run.startMs),
        formatDuration(run.endMs - run.startMs || 0),
        (isBundle && (run.component ?? run.provenance.container)) || nameRun(run),
        describeEnding(run),
      ]),
    footnote: leftOut(runs.length - BUDGET.runs, 'later process'),
  };
}

function phaseTable(model: LogModel): PlacedTable {
  const phases = listedPhases(model);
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
  const logs = sort(
    model.isBundle ? listedLogs(model) : [],
    ({ totals: { byLevel } }) => -(byLevel.error + byLevel.fatal),
    ({ totals }) => -totals.count,
  );
  return {
    title: 'Logs',
    headings: ['Records', 'Errors', 'Writer', 'File'],
    rightAligned: [0, 1],
    rows: logs.map((log) => {
      const { count, byLevel } = log.totals;
      return [formatCount(count), formatCount(byLevel.error + byLevel.fatal), writerOf(log) ?? '', log.path];
    }),
    footnote: undefined,
  };
}

function leftOut(count: number, what: string): string | undefined {
  return count > 0 ? `${countOf(count, what)} not shown.` : undefined;
}
