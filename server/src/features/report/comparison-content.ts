// What the terminal report and the Markdown report say of a comparison with good runs.
import { isNews, isProblem } from '../../diagnosis/finding';
import type { ComparedPhase, Comparison, NewMessage, PhaseChange } from '../../model/comparison';
import type { LogModel } from '../../model/log-model';
import { timedPhasesOf } from '../../model/timed-phases';
import type { Change } from '../../protocol';
import { countOf, formatCount, joinParts, listOf } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import { mainPartOf, MEASURED_BY } from '../phase-words';
import { citationOf, type ReportTable } from './tables';

const MAX_NAMED_SLOWER = 3;
const MAX_PHASES = 30;
const MAX_MESSAGES = 10;
const MAX_HINTS = 3;
const MIN_HINT_COUNT = 10;
const MAX_GONE = 10;
const NOTABLE: readonly PhaseChange[] = ['slower', 'missing', 'added', 'faster'];

/** Both lists are empty without a comparison. */
export function comparisonContent(model: LogModel): { sentences: string[]; tables: ReportTable[] } {
  const { comparison } = model;
  if (!comparison) return { sentences: [], tables: [] };
  const messages = comparison.newMessages.filter(({ isMinor }) => !isMinor);
  const phaseSentences = describePhases(model, comparison).filter(Boolean);
  const isAlike = !model.findings.some(isNews) && messages.length + phaseSentences.length === 0;
  // A run that only waited may say why in its info records alone.
  const hints = comparison.newMessages.filter(
    ({ level, count }) => level === 'info' && count >= MIN_HINT_COUNT,
  );
  const listed = messages.length > 0 || isAlike ? messages : hints.slice(0, MAX_HINTS);
  const tables = [phaseTable(comparison), messageTable(model, listed, comparison), goneTable(comparison)];
  const sentences = [
    comparison.seemsOtherJob && 'The good runs seem to be of another job, so the comparison may mean little.',
    isAlike
      ? `Against ${countOf(comparison.runs, 'good run')}, nothing that matters is new, worse or slower.`
      : describeNews(model, comparison, messages.length),
    ...phaseSentences,
    ...describeLimits(comparison),
  ];
  return {
    sentences: sentences.filter((sentence) => sentence !== false),
    tables: tables.filter(({ rows }) => rows.length > 0),
  };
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

function lengthOf({ own }: ComparedPhase): string {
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

function phaseTable({ phases }: Comparison): ReportTable {
  const rows = NOTABLE.flatMap((change) => phases.filter((phase) => phase.change === change)).map((phase) => {
    const { name, change, usual } = phase;
    const range =
      usual && usual.minMs < usual.maxMs
        ? `${formatDuration(usual.minMs)} to ${formatDuration(usual.maxMs)}`
        : '';
    return [change, name, lengthOf(phase), usual ? formatDuration(usual.durationMs) : '', range];
  });
  const headings = ['Change', 'Phase', 'Length', 'Usually', 'Range'];
  return { title: 'Phases that changed', headings, rightAligned: [2, 3], ...limited(rows, MAX_PHASES) };
}

function messageTable(
  model: LogModel,
  listed: readonly NewMessage[],
  { newMessages }: Comparison,
): ReportTable {
  const shown = listed.slice(0, MAX_MESSAGES);
  const rest = newMessages.length - shown.length;
  return {
    title: 'Messages that no good run has',
    headings: [model.isBundle ? 'Where' : 'Line', 'Level', 'Count', 'Message'],
    rightAligned: model.isBundle ? [2] : [0, 2],
    rows: shown.map(({ place, level, count, template }) => [
      citationOf(model, place),
      level,
      formatCount(count),
      template,
    ]),
    footnote: rest > 0 ? `${countOf(rest, 'lesser message')} not shown.` : undefined,
  };
}

function goneTable({ gone, isCutShort }: Comparison): ReportTable {
  const rows = gone.map(({ severity, title }) => [severity, title]);
  const title = isCutShort
    ? 'Usual findings that are gone, or were not reached'
    : 'Usual findings that are gone';
  return { title, headings: ['Severity', 'Finding'], rightAligned: [], ...limited(rows, MAX_GONE) };
}

function limited(rows: ReportTable['rows'], limit: number): Pick<ReportTable, 'rows' | 'footnote'> {
  const footnote = rows.length > limit ? `${formatCount(rows.length - limit)} more not shown.` : undefined;
  return { rows: rows.slice(0, limit), footnote };
}
