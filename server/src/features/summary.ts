// A few sentences for someone who has ten seconds.
import type { Phase } from '../analysis/phases';
import { endingOf, hasTracesOff, type Run, type RunEnding } from '../analysis/run';
import type { LogModel } from '../model/log-model';
import { describeTrace } from '../rules/describe-cluster';
import type { Finding } from '../rules/finding';
import { asSentence, countOf, formatCount, joinParts, listOf } from '../words/phrases';
import { formatDuration } from '../words/time';
import { countFindings } from './findings-in-force';
import { describeEnding, formatMoment, nameRun } from './labels';
import { segmentsInOrder } from './segments';

const ONLY_A_PART = 'This is only a part of the log, so counts and lengths cover only what is shown.';
export const NEWEST_FIRST =
  'The log is newest first, so its phases, runs and traces cannot be read: export it oldest first, or reverse its lines.';

export function summarise(model: LogModel, findings: readonly Finding[]): string[] {
  if (model.recordCount === 0) return ['No klog records were found.'];
  const sentences = model.isExcerpt
    ? [
        describeExtent(model),
        describeFindings(model, findings),
        model.totals.isNewestFirst ? NEWEST_FIRST : ONLY_A_PART,
      ]
    : [
        describeExtent(model),
        describeRuns(model),
        describeInstalls(model),
        describeFindings(model, findings),
        describeSlowness(model),
        describeEnd(model),
      ];
  return sentences.filter((sentence) => sentence !== undefined);
}

function longestInstalls({ phases }: LogModel): Phase[] {
  return phases.filter(({ kind }) => kind === 'install').sort((a, b) => b.durationMs - a.durationMs);
}

function describeExtent({ runs, totals, clock, recordCount }: LogModel): string {
  const nameOf = ({ component, version }: Run): string => joinParts([component, version]);
  const named = [...new Set(runs.map(nameOf))].filter(Boolean);
  const writers = named.filter((name) => !named.some((other) => other.startsWith(`${name} `)));
  const from = clock.format(totals.startMs)?.slice(0, -4);
  const extent = `${countOf(recordCount, 'record')} over ${formatDuration(totals.endMs - totals.startMs)}, from ${from}`;
  return writers.length > 0 ? `${listOf(writers)} logged ${extent}.` : `The log has ${extent}.`;
}

const NOTABLE_ENDINGS: readonly (readonly [RunEnding, string])[] = [
  ['failed-start', 'failed to start'],
  ['died', 'died'],
  ['abrupt', 'ended without a shutdown'],
  ['shutdown', 'shut down'],
];

function describeRuns({ runs, omitted }: LogModel): string | undefined {
  if (runs.length < 2) return undefined;
  const endings = NOTABLE_ENDINGS.flatMap(([ending, words]) => {
    const count = runs.filter((run) => endingOf(run) === ending).length;
    return count > 0 ? `${formatCount(count)} ${words}` : [];
  });
  const ofWhich =
    endings.length > 0 ? `, of which ${omitted.runs > 0 ? 'at least ' : ''}${listOf(endings, 4)}` : '';
  return `It holds ${countOf(runs.length + omitted.runs, 'run')}${ofWhich}.`;
}

function describeInstalls(model: LogModel): string | undefined {
  const installs = longestInstalls(model);
  if (installs.length === 0) return undefined;
  const longest = [...new Set(installs.map(({ name }) => name))]
    .slice(0, 3)
    .flatMap((wanted) => installs.find(({ name }) => name === wanted) ?? [])
    .map(
      ({ name, durationMs, isOpen }) => `${name} (${formatDuration(durationMs)}${isOpen ? ', open' : ''})`,
    );
  const count = `${model.omitted.phases > 0 ? 'at least ' : ''}${countOf(installs.length, 'install')}`;
  return `It shows ${count}${installs.length > 3 ? '; the longest are' : ':'} ${listOf(longest)}.`;
}

function describeFindings(model: LogModel, findings: readonly Finding[]): string {
  const { error: errors, warning: warnings } = countFindings(model, findings);
  const [worst] = findings;
  if (!worst || errors + warnings === 0) return 'No finding is an error or a warning.';
  const counts = joinParts(
    [errors > 0 && countOf(errors, 'error'), warnings > 0 && countOf(warnings, 'warning')],
    ' and ',
  );
  const where = model.totals.isFlattened ? '' : ` (line ${worst.place.line + 1})`;
  return `It has ${counts}${errors + warnings > 1 ? '. The worst' : ''}${where}: ${asSentence(worst.title)}`;
}

function describeSlowness({ traces, stalls, runs, omitted }: LogModel): string | undefined {
  const [slowest] = traces.slowest;
  if (!slowest) {
    if (runs.some(hasTracesOff))
      return 'Traces are off: from 1.31 they need -v=2, so this log cannot say whether requests were slow.';
    const apiServers = runs.filter(({ component }) => component === 'kube-apiserver');
    const isUnknown = apiServers.length > 0 && apiServers.every(({ version }) => !version);
    return isUnknown
      ? 'It has no traces. From 1.31 they need -v=2, so that does not prove that requests were fast.'
      : undefined;
  }
  const longestMs = stalls.reduce((longest, { startMs, endMs }) => Math.max(longest, endMs - startMs), 0);
  const stallCount = stalls.length + omitted.stalls;
  const stalled =
    stallCount === 1
      ? `once, for ${formatDuration(longestMs)}`
      : `${stallCount === 2 ? 'twice' : countOf(stallCount, 'time')}, the longest for ${formatDuration(longestMs)}`;
  const traced =
    traces.count === 1 ? 'The only slow trace' : `The slowest of ${countOf(traces.count, 'trace')}`;
  return joinParts([
    stallCount > 0 && `Storage stalled ${stalled}.`,
    `${traced} is ${describeTrace(slowest)}.`,
  ]);
}

function describeEnd(model: LogModel): string | undefined {
  const phase = segmentsInOrder(model).at(-1)?.phase;
  const run = model.runs.reduce<Run | undefined>(
    (last, other) => (last && last.lastOrdinal > other.lastOrdinal ? last : other),
    undefined,
  );
  if (!run) return undefined;
  const ends = `The log ends at ${formatMoment(model, run.endMs)}`;
  if (endingOf(run) !== 'open') return `${ends}, where ${nameRun(run)} ${describeEnding(run)}.`;
  const isInPhase = phase?.run.first === run.first && phase.kind !== 'activity';
  const during =
    phase?.kind === 'install' ? `, with ${phase.name} as the last install seen` : `, during ${phase?.name}`;
  return `${ends}${isInPhase ? during : ''}; no shutdown is logged.`;
}
