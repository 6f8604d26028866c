// A few sentences for someone who has ten seconds.
import { greatest, max, rollup, sort } from 'd3-array';
import { formatDateTime } from '../analysis/calendar';
import { endingOf, type Run, type RunEnding } from '../analysis/run';
import { countBySeverity } from '../diagnosis/finding';
import { describeTrace } from '../diagnosis/words/traces';
import { traces } from '../facts/traces';
import { hasProblem, stallsOf, type LogModel } from '../model/log-model';
import { countOf, formatCount, joinParts, listOf } from '../text/phrases';
import { formatDuration } from '../text/time';
import { headlineOf } from './answer';
import { listedLogs, slowestTraces } from './budgets';
import { describeEnding, formatMoment, nameRun } from './labels';
import { describeLongestInstall, describeTime } from './phase-words';
import { phrasingOf } from './phrasing';

const ONLY_A_PART = 'This is only a part of the log, so counts and lengths cover only what is shown.';
export const NEWEST_FIRST =
  'The log is newest first, so its phases, runs and traces cannot be read: export it oldest first, or reverse its lines.';

export function summarise(model: LogModel): string[] {
  if (model.totals.count === 0) {
    const hasAnswer = model.isBundle || hasProblem(model) || model.logs.some(({ isLog }) => !isLog);
    return [hasAnswer && headlineOf(model), describePods(model), 'No klog records were found.'].filter(
      (sentence) => typeof sentence === 'string',
    );
  }
  const sentences = model.isExcerpt
    ? [
        describeExtent(model),
        describeFindings(model),
        describeIgnored(model),
        model.totals.isNewestFirst ? NEWEST_FIRST : ONLY_A_PART,
      ]
    : [
        describeExtent(model),
        describePods(model),
        describeRuns(model),
        describeInstalls(model),
        describeLongestInstall(model),
        describeFindings(model),
        describeIgnored(model),
        describeSlowness(model),
        describeEnd(model),
      ];
  return [headlineOf(model), ...sentences].filter((sentence) => sentence !== undefined);
}

function describeExtent(model: LogModel): string {
  const { runs, totals, calendar, isBundle } = model;
  const nameOf = ({ component, version }: Run): string => joinParts([component, version]);
  const named = [...new Set((isBundle ? sort(runs, ({ version }) => !version) : runs).map(nameOf))].filter(
    Boolean,
  );
  const writers = named.filter((name) => !named.some((other) => other.startsWith(`${name} `)));
  const from = formatDateTime(calendar, totals.startMs)?.slice(0, -4);
  const extent = `${countOf(totals.count, 'record')} over ${formatDuration(totals.endMs - totals.startMs)}, from ${from}`;
  if (isBundle) {
    const logs = `${countOf(listedLogs(model).length, 'log')}${writers.length > 0 ? ` of ${listOf(writers)}` : ''}`;
    return `The bundle has ${logs}, with ${extent.replace(' record', totals.isKlog ? ' klog record' : ' record')}.`;
  }
  return writers.length > 0 ? `${listOf(writers)} logged ${extent}.` : `The log has ${extent}.`;
}

function describePods({ cluster }: LogModel): string | undefined {
  const healths = cluster.inventory.all('Pod').map((pod) => cluster.healthOf(cluster.entityOf(pod)));
  const pods = healths.filter((health) => health !== 'unknown');
  const unwell = pods.filter((health) => health === 'unwell').length;
  const verdict =
    unwell === 0
      ? 'and all their containers are ready or finished'
      : `of which ${formatCount(unwell)} ${unwell === 1 ? 'is' : 'are'} not ready`;
  return pods.length > 0 ? `It has the status of ${countOf(pods.length, 'pod')}, ${verdict}.` : undefined;
}

const COUNTED_ENDINGS: readonly (readonly [RunEnding, string])[] = [
  ['failed-start', 'failed to start'],
  ['died', 'died'],
  ['abrupt', 'ended without a shutdown'],
  ['shutdown', 'shut down'],
];

function describeRuns({ runs, isBundle }: LogModel): string | undefined {
  if (runs.length < 2) return undefined;
  const endings = COUNTED_ENDINGS.flatMap(([ending, words]) => {
    const count = runs.filter((run) => endingOf(run) === ending).length;
    return count > 0 ? `${formatCount(count)} ${words}` : [];
  });
  const ofWhich = endings.length > 0 ? `, of which ${listOf(endings, 4)}` : '';
  return isBundle && !ofWhich ? undefined : `It holds ${countOf(runs.length, 'run')}${ofWhich}.`;
}

function describeInstalls(model: LogModel): string | undefined {
  const time = describeTime(model);
  return time && `Time: ${time}.`;
}

/** An effect is counted with its cause. */
function describeFindings({ findings }: LogModel): string | undefined {
  const causes = findings.filter(({ causedBy }) => causedBy === undefined);
  const { error, warning } = countBySeverity(causes);
  const counts = [error > 0 && countOf(error, 'error'), warning > 0 && countOf(warning, 'warning')];
  const effects = findings.length - causes.length;
  const withEffects = effects > 0 ? `, with ${countOf(effects, 'effect')}` : '';
  return error + warning > 0 ? `It has ${joinParts(counts, ' and ')}${withEffects}.` : undefined;
}

function describeIgnored({ ignored }: LogModel): string | undefined {
  if (ignored.length === 0) return undefined;
  const reasons = [...new Set(ignored.map(({ ignore }) => `${ignore.rule} ("${ignore.reason}")`))];
  return `The configuration ignores ${countOf(ignored.length, 'finding')}: ${listOf(reasons)}.`;
}

function describeSlowness(model: LogModel): string | undefined {
  const [slowest] = slowestTraces(model);
  if (!slowest) {
    if (model.runsWithTracesOff.size > 0)
      return 'Traces are off: from 1.31 they need -v=2, so this log cannot say whether requests were slow.';
    const apiServers = model.runs.filter(({ component }) => component === 'kube-apiserver');
    const isUnknown = apiServers.length > 0 && apiServers.every(({ version }) => !version);
    return isUnknown
      ? 'It has no traces. From 1.31 they need -v=2, so that does not prove that requests were fast.'
      : undefined;
  }
  const longestMs = max(stallsOf(model), ({ startMs, endMs }) => endMs - startMs) ?? 0;
  const stallCount = stallsOf(model).length;
  const traceCount = model.tableOf(traces).length;
  const stalled =
    stallCount === 1
      ? `once, for ${formatDuration(longestMs)}`
      : `${stallCount === 2 ? 'twice' : countOf(stallCount, 'time')}, the longest for ${formatDuration(longestMs)}`;
  const traced = traceCount === 1 ? 'The only slow trace' : `The slowest of ${countOf(traceCount, 'trace')}`;
  return joinParts([
    stallCount > 0 && `Storage stalled ${stalled}.`,
    `${traced} is ${describeTrace(slowest.fact)}.`,
  ]);
}

/** With several streams, the one that comes last in the file need not be the last to write. */
function describeEnd(model: LogModel): string | undefined {
  const lastOf = (runs: Run[]): Run | undefined => greatest(runs, ({ lastOrdinal }) => lastOrdinal);
  const lastRuns = [...rollup(model.runs, lastOf, ({ stream }) => stream).values()].reverse();
  const run = greatest(lastRuns, (last) => last?.endMs);
  if (!run || model.isBundle) return undefined;
  const ends = `The ${phrasingOf(model).log} ends at ${formatMoment(model, run.endMs)}`;
  if (endingOf(run) !== 'open') return `${ends}, where ${nameRun(run)} ${describeEnding(run)}.`;
  const own = model.phases.filter((phase) => phase.run === run);
  const phase = greatest(own, ({ segments }) => segments.at(-1)?.start.ordinal ?? -1);
  const lastInstall = own.findLast(({ kind }) => kind === 'install');
  const during =
    phase?.kind === 'install'
      ? `, with ${lastInstall?.name} as the last install seen`
      : `, during ${phase?.name}`;
  const writer = lastRuns.length > 1 ? ` in ${run.component ?? nameRun(run)}` : '';
  return `${ends}${writer}${phase && phase.kind !== 'activity' ? during : ''}; no shutdown is logged.`;
}
