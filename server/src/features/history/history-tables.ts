// A history as tables, for the terminal and for Markdown. Each run has one mark in a row's strip.
import { max, range } from 'd3-array';
import type { History, HistoryFinding, HistoryInstall } from '../../protocol';
import { countOf, formatCount, joinParts } from '../../text/phrases';
import { formatDuration } from '../../text/time';
import type { ReportTable } from '../text-layout';
import { redRunsOf } from './history-summary';

export interface Room {
  readonly runs: number;
  readonly findings: number;
  readonly installs: number;
}

export const A_SCREEN: Room = { runs: 6, findings: 8, installs: 5 };
export const A_PAGE: Room = { runs: 30, findings: 40, installs: 40 };

/** The latest runs. */
const STRIP_LENGTH = 20;
const MARKS = { cause: '✗', seen: '●', absent: '·', notReached: '-' };
const LEGEND = `${MARKS.cause} made the run fail, ${MARKS.seen} seen, ${MARKS.absent} not seen, ${MARKS.notReached} not reached.`;
const BARS = '▁▂▃▄▅▆▇█';
const BARS_LEGEND = `${BARS.at(-1)} its longest, ${MARKS.cause} failed, ${MARKS.notReached} not seen to end.`;

export function historyTables(history: History, room: Room): ReportTable[] {
  const shown = range(history.runs.length).slice(-STRIP_LENGTH);
  const strip = shown.length < history.runs.length ? `Last ${shown.length} runs` : 'Runs';
  return [
    runTable(history, room.runs),
    findingTable(history, shown, strip, room.findings),
    installTable(history, shown, strip, room.installs),
  ].filter(({ rows }) => rows.length > 0);
}

function runTable({ runs }: History, limit: number): ReportTable {
  const hasStalls = runs.some(({ stalls }) => stalls > 0);
  return {
    title: 'Runs',
    headings: ['Start', 'Run', 'State', ...(hasStalls ? ['Storage stalls'] : [])],
    rightAligned: [],
    rows: runs
      .slice(-limit)
      .map(({ start, name, state, stalls, stalledMs }) => [
        start?.slice(0, -':00.000'.length) ?? '',
        name,
        state,
        ...(hasStalls ? [stalls > 0 ? `${formatCount(stalls)} (${formatDuration(stalledMs)})` : ''] : []),
      ]),
    footnote: leftOut(runs.length - limit, 'earlier run'),
  };
}

function findingTable(
  { runs, findings }: History,
  shown: readonly number[],
  strip: string,
  limit: number,
): ReportTable {
  const own = findings.filter(({ isEffect }) => !isEffect);
  const listed = own.slice(0, limit);
  return {
    title: 'Findings',
    headings: [strip, 'Seen', 'Finding'],
    rightAligned: [],
    rows: listed.map((finding) => [
      stripOf(finding, shown),
      `${formatCount(finding.sightings.length)} of ${formatCount(runs.length - finding.notReached.length)}`,
      finding.title,
    ]),
    notes: listed.map((finding) => {
      const red = redRunsOf(finding);
      return joinParts([red > 0 && `failed ${countOf(red, 'run')}`, finding.note], '; ');
    }),
    footnote: joinParts([
      LEGEND,
      leftOut(own.length - limit, 'lesser finding') ?? leftOut(findings.length - own.length, 'effect'),
    ]),
  };
}

function stripOf({ sightings, notReached }: HistoryFinding, shown: readonly number[]): string {
  const marks = new Map([
    ...notReached.map((run) => [run, MARKS.notReached] as const),
    ...sightings.map(({ run, isCause }) => [run, isCause ? MARKS.cause : MARKS.seen] as const),
  ]);
  return shown.map((run) => marks.get(run) ?? MARKS.absent).join('');
}

function installTable(
  { installs }: History,
  shown: readonly number[],
  strip: string,
  limit: number,
): ReportTable {
  return {
    title: 'Installs',
    headings: [strip, 'Median', 'Install'],
    rightAligned: [1],
    rows: installs
      .slice(0, limit)
      .map((install) => [
        barsOf(install, shown),
        install.medianMs === null ? '' : formatDuration(install.medianMs),
        joinParts([install.name, install.worsening && `getting slower, ${install.worsening}`], ': '),
      ]),
    footnote: joinParts([BARS_LEGEND, leftOut(installs.length - limit, 'other install')]),
  };
}

function barsOf({ lengths }: HistoryInstall, shown: readonly number[]): string {
  const longestMs = max(lengths, ({ isOpen, durationMs }) => (isOpen ? 0 : durationMs)) || 1;
  const bars = new Map(
    lengths.map(({ run, durationMs, isOpen, hasFailed }) => {
      const bar = BARS[Math.round((durationMs / longestMs) * (BARS.length - 1))];
      return [run, hasFailed ? MARKS.cause : isOpen ? undefined : bar];
    }),
  );
  return shown.map((run) => bars.get(run) ?? MARKS.notReached).join('');
}

function leftOut(count: number, noun: string): string | undefined {
  return count > 0 ? `${countOf(count, noun)} not shown.` : undefined;
}
