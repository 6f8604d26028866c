// What the terminal report and the Markdown report both say.
import { trimToBudget } from '../analysis/budget';
import type { LogModel } from '../model/log-model';
import { moreFindings } from '../rules/catalogue/more-findings';
import type { Finding } from '../rules/finding';
import type { Place } from '../scan/entry';
import { countOf } from '../words/phrases';
import { formatDuration } from '../words/time';
import { caveatsOf, describeEnding, formatMoment, nameRun } from './labels';
import { summarise } from './summary';

export interface ReportTable {
  readonly title: string;
  readonly headings: readonly string[];
  /** The columns that hold numbers. */
  readonly rightAligned: readonly number[];
  readonly rows: readonly (readonly string[])[];
  readonly footnote: string | undefined;
}

export interface ReportContent {
  readonly summary: readonly string[];
  readonly findings: readonly (Finding & { readonly where: string })[];
  readonly findingsFootnote: string | undefined;
  readonly tables: readonly ReportTable[];
}

const MAX_PROBLEMS = 40;
const MAX_NOTES = 10;
const MAX_RUNS = 20;
const MAX_PHASES = 60;
const MAX_TRACES = 5;

export function reportContent(model: LogModel, findings: readonly Finding[]): ReportContent {
  const { runs, traces, omitted, totals } = model;
  const where = ({ line, column }: Place): string =>
    `${line + 1}${totals.isFlattened ? `:${column + 1}` : ''}`;
  const real = findings.filter(({ rule }) => rule !== moreFindings);
  const shown = [
    ...real.filter(({ severity }) => severity !== 'info').slice(0, MAX_PROBLEMS),
    ...real.filter(({ severity }) => severity === 'info').slice(0, MAX_NOTES),
  ];
  const phases = [...model.phases];
  const omittedPhases =
    trimToBudget(phases, MAX_PHASES, ({ durationMs }) => durationMs).length + omitted.phases;

  const tables: ReportTable[] = [
    {
      title: 'Runs',
      headings: ['Line', 'Start', 'Length', 'Process', 'Ending'],
      rightAligned: [0, 2],
      rows: (runs.length > 1 ? runs.slice(0, MAX_RUNS) : []).map((run) => [
        where(run.first),
        formatMoment(model, run.startMs),
        formatDuration(run.endMs - run.startMs || 0),
        nameRun(run),
        describeEnding(run),
      ]),
      footnote: leftOut(runs.length + omitted.runs - MAX_RUNS, 'later run'),
    },
    {
      title: 'Phases',
      headings: ['Line', 'Start', 'Length', 'Phase', 'Notes'],
      rightAligned: [0, 2],
      rows: phases.map((phase) => [
        where(phase.start),
        formatMoment(model, phase.start.timeMs),
        formatDuration(phase.durationMs),
        phase.name,
        caveatsOf(phase),
      ]),
      footnote: leftOut(omittedPhases, 'shorter phase'),
    },
    {
      title: 'Slowest traces',
      headings: ['Line', 'End', 'Length', 'Operation', 'Client'],
      rightAligned: [0, 2],
      rows: traces.slowest
        .slice(0, MAX_TRACES)
        .map(({ place, totalMs, label, client }) => [
          where(place),
          formatMoment(model, place.timeMs),
          formatDuration(totalMs),
          label,
          client ?? '',
        ]),
      footnote: leftOut(traces.count - MAX_TRACES, 'faster trace'),
    },
  ];
  return {
    summary: summarise(model, findings),
    findings: shown.map((finding) => ({ ...finding, where: where(finding.place) })),
    findingsFootnote: leftOut(real.length - shown.length + omitted.findings, 'lesser finding'),
    tables: tables.filter(({ rows }) => rows.length > 0),
  };
}

function leftOut(count: number, what: string): string | undefined {
  return count > 0 ? `${countOf(count, what)} not shown.` : undefined;
}
