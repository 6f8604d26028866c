// Many runs side by side.
import { greatest, group, intersection, least, max, median, range } from 'd3-array';
import { sharesLittle } from '../../compare/compare-run';
import { FLOOR_MS } from '../../compare/phase-changes';
import { BASES } from '../../compare/timeline';
import type { History, HistoryFinding, HistoryInstall, HistoryRun, Pattern } from '../../protocol';
import { listOf } from '../../text/phrases';
import { formatDuration, HOUR_MS, SECOND_MS } from '../../text/time';
import { formatLength, MEASURED_BY } from '../phase-words';
import { summariseHistory } from './history-summary';
import { Progress, type InstallRow } from './progress';
import { inOrderOfTime } from './report-times';
import type { RunSummary } from './run-summary';
import { withSameKeys } from './same-causes';
import { patternOf, riseIn } from './trends';

export type NamedRun = RunSummary & Pick<HistoryRun, 'name' | 'input' | 'isSavedReport'>;

/** One stall lasts about a second. */
const STALL_FLOOR_MS = 3 * SECOND_MS;

export function historyOf(unordered: readonly NamedRun[], notices: readonly string[]): History {
  const runs = withSameKeys(inOrderOfTime(unordered));
  const progress = new Progress(runs);
  const ofJob = runsOfMainJob(runs, progress);
  const strangers = runs.filter((_, index) => !ofJob.has(index)).map(({ name }) => name);
  const history = {
    notices: [
      ...(strangers.length > 0
        ? [
            `${listOf(strangers)} ${strangers.length === 1 ? 'seems' : 'seem'} to be of another job than the rest.`,
          ]
        : []),
      ...notices,
    ],
    runs: runs.map((run, index): HistoryRun => {
      const { name, input, isSavedReport, start, state, stalls, stalledMs } = run;
      return {
        name,
        input,
        isSavedReport,
        start,
        state,
        cause: causeOf(run),
        stalls,
        stalledMs,
        seemsOtherJob: !ofJob.has(index),
      };
    }),
    findings: findingsOf(runs, progress, ofJob),
    installs: progress.rows.map((row) => installOf(row, progress, ofJob)).sort(byInterest),
    areStallsWorsening: areStallsWorsening(runs.filter((_, index) => ofJob.has(index))),
  };
  return { summary: summariseHistory(history), ...history };
}

/** What only one run has shows no trend. */
function byInterest(a: HistoryInstall, b: HistoryInstall): number {
  const rankOf = ({ worsening, lengths }: HistoryInstall): number =>
    worsening ? 2 : Number(lengths.length > 1);
  return rankOf(b) - rankOf(a) || (b.medianMs ?? 0) - (a.medianMs ?? 0);
}

function causeOf({ state, findings }: RunSummary): string | null {
  return (state === 'failing' && findings[0]?.key) || null;
}

/** The largest group of runs that share their installs and components, and the latest of equal ones. */
function runsOfMainJob(runs: readonly RunSummary[], progress: Progress): Set<number> {
  const jobs: { members: number[]; installs: string[]; components: string[] }[] = [];
  // Runs that got far tell most of their job.
  for (const run of range(runs.length).sort(
    (a, b) => progress.rowsOf(b).length - progress.rowsOf(a).length,
  )) {
    const installs = progress.rowsOf(run).map(({ name }) => name);
    const components = [...(runs[run]?.components ?? [])];
    const job = jobs.find(
      (known) =>
        !sharesLittle(installs, known.installs, 2) &&
        (intersection(installs, known.installs).size > 0 || !sharesLittle(components, known.components, 1)),
    );
    if (job) job.members.push(run);
    else jobs.push({ members: [run], installs, components });
  }
  return new Set(
    greatest(jobs, ({ members }) => members.length * runs.length + (max(members) ?? 0))?.members,
  );
}

function findingsOf(
  runs: readonly NamedRun[],
  progress: Progress,
  ofJob: ReadonlySet<number>,
): HistoryFinding[] {
  const all = runs.flatMap((own, run) =>
    own.findings.map((finding) => ({ ...finding, run, isCause: finding.key === causeOf(own) })),
  );
  const rows = [...group(all, ({ key }) => key)].map(([key, seen]): HistoryFinding => {
    const having = new Set(seen.map(({ run }) => run));
    const earliest = least(seen, ({ atMs }) => atMs) ?? seen[0];
    const reaches = progress.reaching(earliest?.run ?? 0, earliest?.atMs ?? NaN);
    const could = range(runs.length).filter((run) => having.has(run) || reaches(run));
    const pattern = patternOf(
      could.filter((run) => having.has(run) || ofJob.has(run)).map((run) => having.has(run)),
    );
    const [first = '', last = ''] = [seen[0], seen.at(-1)].map((one) => runs[one?.run ?? 0]?.name);
    const reached = new Set(could);
    return {
      key,
      title: seen.at(-1)?.title ?? key,
      severity: seen.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
      pattern,
      note: seen.some(({ run }) => ofJob.has(run))
        ? noteOn(pattern, first, last, could.length === runs.length)
        : 'only in another job',
      isEffect: seen.every(({ isEffect }) => isEffect),
      sightings: seen.map(({ run, title, severity, isCause, spot }) => ({
        run,
        title,
        severity,
        isCause,
        spot,
      })),
      notReached: range(runs.length).filter((run) => !reached.has(run)),
    };
  });
  const ranks = ({ sightings, isEffect, severity }: HistoryFinding): number[] => [
    sightings.filter(({ isCause }) => isCause).length,
    Number(!isEffect),
    Number(severity === 'error'),
    sightings.length,
    sightings.at(-1)?.run ?? 0,
  ];
  return rows
    .map((row) => ({ row, rank: ranks(row) }))
    .sort((a, b) => b.rank.map((value, index) => value - (a.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

function noteOn(pattern: Pattern, first: string, last: string, allReachedIt: boolean): string {
  switch (pattern) {
    case 'always':
      if (first === last) return allReachedIt ? `in ${first}` : `in ${first}, and no other run got that far`;
      return allReachedIt ? 'in every run' : 'in every run that got that far';
    case 'new':
      return `new ${first === last ? 'in' : 'since'} ${first}`;
    case 'once':
      return `once, in ${first}`;
    case 'gone':
      return `from ${first} to ${last}`;
    case 'intermittent':
      return `comes and goes, from ${first} to ${last}`;
  }
}

function installOf(row: InstallRow, progress: Progress, ofJob: ReadonlySet<number>): HistoryInstall {
  const lengths = [...row.byRun].map(([run, install]) => {
    const { durationMs, hasFailed, basis, spot } = install;
    const isOpen = progress.endsInside(row, run);
    const length = formatLength({ durationMs, isOpen, hasFailed });
    return { run, durationMs, isOpen, hasFailed, basis, length, measuredBy: MEASURED_BY[basis], spot };
  });
  const ended = lengths.filter(({ isOpen }) => !isOpen);
  const medianMs = median(ended, ({ durationMs }) => durationMs);
  const runs = ended.map(({ run }) => run).filter((run) => ofJob.has(run));
  // In a log a length runs until the next install, so it means the same only where that is the same.
  const next = progress.after(row, runs.at(-1) ?? -1);
  // Only lengths that were measured alike are compared, by the measure that most runs have.
  const series = BASES.map((basis) =>
    runs
      .filter((run) => basis !== 'log' || progress.after(row, run) === next)
      .flatMap((run) => row.byRun.get(run)?.lengthsMs[basis] ?? []),
  );
  const rise = riseIn(greatest(series, ({ length }) => length) ?? [], FLOOR_MS);
  return {
    name: row.name,
    lengths,
    medianMs: medianMs === undefined ? null : Math.round(medianMs),
    usual: medianMs === undefined ? 'never seen to end' : `median ${formatDuration(medianMs)}`,
    worsening: rise && `from ${formatDuration(rise.fromMs)} to ${formatDuration(rise.toMs)}`,
  };
}

/** A longer run has more time to stall, so they must rise both in all and by the hour. */
function areStallsWorsening(runs: readonly RunSummary[]): boolean {
  const inAll = runs.map(({ stalledMs }) => stalledMs);
  const hourly = runs.map(({ stalledMs, durationMs }) => (stalledMs * HOUR_MS) / durationMs || 0);
  return [inAll, hourly].every((values) => riseIn(values, STALL_FLOOR_MS));
}
