// A few sentences for someone who has ten seconds.
import type { Phase } from '../analysis/phases';
import { endingOf, hasTracesOff, type Run } from '../analysis/run';
import type { LogModel } from '../model/log-model';
import { describeTrace } from '../rules/describe-cluster';
import type { Finding } from '../rules/finding';
import { asSentence, capitalise, countOf, joinParts, listOf } from '../words/phrases';
import { formatDuration, formatSecondOfDay } from '../words/time';
import { describeEnding, nameRun } from './labels';
import { segmentsInOrder } from './segments';

export function summarise(model: LogModel, findings: readonly Finding[]): string[] {
  if (model.recordCount === 0) return ['No klog records were found.'];
  return [
    describeExtent(model),
    describeRuns(model),
    describeInstalls(model),
    describeFindings(model, findings),
    describeSlowness(model),
    model.isExcerpt ? 'This is only a part of the log.' : describeEnd(model),
  ].filter((sentence) => sentence !== undefined);
}

export function longestInstalls({ phases }: LogModel): Phase[] {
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

function describeRuns({ runs, omitted }: LogModel): string | undefined {
  if (runs.length < 2) return undefined;
  const counts = new Map<string, number>();
  for (const run of runs)
    if (endingOf(run) !== 'open') counts.set(describeEnding(run), (counts.get(describeEnding(run)) ?? 0) + 1);
  const endings = [...counts].map(
    ([ending, count]) => `${countOf(count, '', '').trim()} ${ending.replace(/^no /, 'with no ')}`,
  );
  const among = omitted.runs > 0 ? ` Of the ${countOf(runs.length, 'run')} listed` : '';
  return `It holds ${countOf(runs.length + omitted.runs, 'run')}${among && '.'}${endings.length > 0 ? `${among}: ${listOf(endings, 4)}` : ''}.`;
}

function describeInstalls(model: LogModel): string | undefined {
  const installs = longestInstalls(model);
  if (installs.length === 0) return undefined;
  const longest = installs
    .slice(0, 3)
    .map(
      ({ name, durationMs, isOpen }) => `${name} (${formatDuration(durationMs)}${isOpen ? ', open' : ''})`,
    );
  const count = `${model.omitted.phases > 0 ? 'at least ' : ''}${countOf(installs.length, 'install')}`;
  return `It shows ${count}${installs.length > 3 ? '; the longest are' : ':'} ${listOf(longest)}.`;
}

function describeFindings({ omitted }: LogModel, findings: readonly Finding[]): string {
  const [errors = 0, warnings = 0] = ['error', 'warning'].map(
    (level) => findings.filter(({ severity }) => severity === level).length,
  );
  const [worst] = findings;
  if (!worst || errors + warnings === 0) return 'No finding is an error or a warning.';
  const counts = joinParts(
    [errors > 0 && countOf(errors, 'error'), warnings > 0 && countOf(warnings, 'warning')],
    ' and ',
  );
  const more = omitted.findings > 0 ? `, with ${countOf(omitted.findings, 'more finding')} not listed` : '';
  return `Findings: ${counts}${more}. ${errors + warnings > 1 ? 'The worst' : 'It'} is on line ${worst.place.line + 1}: ${asSentence(worst.title)}`;
}

function describeSlowness({ traces, stalls, runs, omitted }: LogModel): string | undefined {
  const [slowest] = traces.slowest;
  if (!slowest) {
    if (runs.some(hasTracesOff))
      return 'Traces are off: from 1.31 they need -v=2, so this log cannot say whether requests were slow.';
    const isUnknown = runs.some(({ component, version }) => component === 'kube-apiserver' && !version);
    return isUnknown
      ? 'It has no traces. From 1.31 they need -v=2, so that does not prove that requests were fast.'
      : undefined;
  }
  const longestMs = stalls.reduce((longest, { startMs, endMs }) => Math.max(longest, endMs - startMs), 0);
  const stallCount = stalls.length + omitted.stalls;
  const stalled =
    stallCount === 1
      ? `once, for ${formatDuration(longestMs)}`
      : `${countOf(stallCount, 'time')}, the longest for ${formatDuration(longestMs)}`;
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
  const ends = `The log ends at ${formatSecondOfDay(run.endMs)}`;
  if (endingOf(run) !== 'open') return capitalise(`${ends}, where ${nameRun(run)} ${describeEnding(run)}.`);
  const isInPhase = phase?.run.first === run.first && phase.kind !== 'activity';
  const during =
    phase?.kind === 'install' ? `, with ${phase.name} as the last install seen` : `, during ${phase?.name}`;
  return `${ends}${isInPhase ? during : ''}; no shutdown is logged.`;
}
