// How the run differs from the good ones, in brief.
import { isNews, isProblem } from '../../diagnosis/finding';
import type { ComparedPhase, Comparison, PhaseChange } from '../../compare/comparison';
import { findingsByRecord, type LogModel } from '../../model/log-model';
import { timedPhasesOf } from '../../model/timed-phases';
import type { Change, ShortAnswer } from '../../protocol';
import { countOf, joinParts, listOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { citationOf } from '../citations';
import { mainPartOf, MEASURED_BY } from '../phase-words';

const MAX_NAMED_SLOWER = 3;
const MAX_MESSAGES = 3;
const MIN_HINT_COUNT = 10;

export function describeComparison(model: LogModel): string[] {
  const { comparison } = model;
  if (!comparison) return [];
  const messages = comparison.newMessages.filter(({ isMinor }) => !isMinor);
  return [
    comparison.seemsOtherJob && 'The good runs seem to be of another job, so the comparison may mean little.',
    isAlike(model, comparison)
      ? `Against ${countOf(comparison.runs, 'good run')}, nothing that matters is new, worse or slower.`
      : describeNews(model, comparison, messages.length),
    ...describePhases(model, comparison),
    ...describeLimits(comparison),
  ].filter((sentence) => sentence !== false);
}

export function firstNewMessages(model: LogModel): ShortAnswer['newMessages'] {
  const { comparison } = model;
  if (!comparison || isAlike(model, comparison)) return [];
  const major = comparison.newMessages.filter(({ isMinor }) => !isMinor);
  // A run that only waited may say why in its info records alone.
  const hints = comparison.newMessages.filter(
    ({ level, count }) => level === 'info' && count >= MIN_HINT_COUNT,
  );
  return (major.length > 0 ? major : hints)
    .filter(({ place }) => !isProblem(findingsByRecord(model).get(place.ordinal) ?? { severity: 'info' }))
    .slice(0, MAX_MESSAGES)
    .map(({ template, count, place }) => ({ text: template, count, citation: citationOf(model, place) }));
}

function isAlike(model: LogModel, comparison: Comparison): boolean {
  return (
    !model.findings.some(isNews) &&
    comparison.newMessages.every(({ isMinor }) => isMinor) &&
    !describePhases(model, comparison).some(Boolean)
  );
}

function describeNews({ findings }: LogModel, { runs }: Comparison, messages: number): string {
  const count = (change: Change): number =>
    findings.filter((one) => isProblem(one) && one.change === change).length;
  const [fresh, worse, known] = [count('new'), count('worse'), count('known')];
  const problems = [
    fresh > 0 && countOf(fresh, 'new problem'),
    worse > 0 && countOf(worse, 'worse problem'),
    fresh + worse === 0 && 'no new or worse problem',
    known > 0 && countOf(known, 'known problem'),
    messages > 0 && countOf(messages, 'new message'),
  ];
  return `Against ${countOf(runs, 'good run')}: ${joinParts(problems, ', ')}.`;
}

function describePhases(
  model: LogModel,
  { phases, isCutShort, seemsOtherJob }: Comparison,
): (string | false)[] {
  const having = (change: PhaseChange): ComparedPhase[] => phases.filter((phase) => phase.change === change);
  const names = (some: readonly ComparedPhase[]): string => listOf(some.map(({ name }) => name));
  const [missing, added] = [having('missing'), having('added')];
  const unseen = having('unknown').filter(({ own, kind }) => !own && kind === 'install');
  const untold = having('unknown').filter(({ usual, kind }) => !usual && kind === 'install');
  const slowest = having('slower').sort((a, b) => delayOf(b) - delayOf(a));
  return [
    ...slowest.slice(0, MAX_NAMED_SLOWER).map((phase) => describeSlower(model, phase)),
    missing.length > 0 && `The good runs also install ${names(missing)}.`,
    added.length > 0 && `No good run installs ${names(added)}.`,
    untold.length > 0 &&
      !seemsOtherJob &&
      `The good runs cannot say what is usual for ${names(untold)}: they end earlier, or lack what shows ${untold.length === 1 ? 'it' : 'them'}.`,
    unseen.length > 0 &&
      !seemsOtherJob &&
      `The log ${isCutShort ? 'ends before' : 'does not show'} the usual ${unseen.length === 1 ? 'install' : 'installs'} of ${names(unseen)}.`,
  ];
}

function delayOf({ own, usual }: ComparedPhase): number {
  return (own?.durationMs ?? 0) - (usual?.durationMs ?? 0);
}

function describeSlower(model: LogModel, phase: ComparedPhase): string {
  const { name, basis, own, usual } = phase;
  const timed = timedPhasesOf(model).find(({ place }) => place.ordinal === own?.start.ordinal);
  const isOtherMeasure = timed && timed.basis !== basis;
  const main = timed && mainPartOf(timed);
  return joinParts(
    [
      `${name} took ${lengthOf(phase)}`,
      `, usually ${formatDuration(usual?.durationMs ?? 0)}`,
      isOtherMeasure && `, as measured by ${MEASURED_BY[basis]}`,
      main && `: ${main}`,
      '.',
    ],
    '',
  );
}

export function lengthOf({ own }: ComparedPhase): string {
  return own ? `${own.isOpen ? 'at least ' : ''}${formatDuration(own.durationMs)}` : '';
}

function describeLimits({
  newComponents,
  omittedRecords,
  knowsAllMessages,
  knowsAllVictims,
}: Comparison): (string | false)[] {
  return [
    !knowsAllVictims &&
      'The baseline is of version 1, and cannot say whether a known problem has spread: save it again from the good runs.',
    newComponents.length > 0 &&
      `No good run has a log of ${listOf(newComponents)}, so what only such a log says counts as new.`,
    omittedRecords > 0 &&
      `There are too many different messages: those of ${countOf(omittedRecords, 'record')} were left out of the comparison.`,
    !knowsAllMessages &&
      'The good runs had too many different messages to keep, so a new one may not be new.',
  ];
}
