// Statistics as a table for people, and as JSON or CSV for programs.
import { stringify } from 'csv-stringify/sync';
import { ascending, max } from 'd3-array';
import type { Statistics, StatisticsRow } from '../protocol';
import { countOf, formatCount, joinParts } from '../text/phrases';
import { shorten } from '../text/safe-text';
import { formatDuration } from '../text/time';
import type { Layout } from '../features/text-layout';
import { formatJson } from '../text/workflow-commands';

const TIMES = { p50: 'p50Ms', p99: 'p99Ms', max: 'maxMs' } as const;
const GAP = '  ';
const BAR_WIDTH = 20;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const MIN_KEY_WIDTH = 20;
const MAX_KEY_WIDTH = 120;

export function statisticsAsJson({ total, rows, omitted, isApproximate }: Statistics): string {
  return formatJson({ total, rows, omitted, isApproximate });
}

export function statisticsAsCsv({ rows }: Statistics, by: readonly string[]): string {
  const figures = ['count', ...Object.values(TIMES)] as const;
  const cells = rows.map((row) => [...by.map((name) => row.key[name]), ...figures.map((name) => row[name])]);
  return stringify([[...by, ...figures], ...cells], { escape_formulas: true });
}

export function statisticsAsTable(statistics: Statistics, by: readonly string[], layout: Layout): string {
  const { total, omitted, isApproximate } = statistics;
  const rows = by[0] === 'minute' ? statistics.rows.toSorted(earliestFirst) : statistics.rows;
  const { paint } = layout;

  const times = rows.some(({ maxMs }) => maxMs !== null) ? Object.entries(TIMES) : [];
  const figures = [
    ['count', ...rows.map(({ count }) => formatCount(count))],
    ...times.map(([heading, name]) => [heading, ...rows.map((row) => formatLatency(row[name]))]),
  ].map((cells) => cells.map((cell) => cell.padStart(widthOf(cells))));
  const keys = by.map((name) => [name, ...rows.map(({ key }) => key[name] ?? '(none)')]);
  const rest = figures.reduce((width, cells) => width + widthOf(cells) + GAP.length, BAR_WIDTH);
  const columns = [...fit(keys, layout.width - rest), ...figures];

  const lineAt = (index: number): string => columns.map((cells) => cells[index]).join(GAP);
  const largest = max(rows, ({ count }) => count) ?? 1;
  const footer = joinParts([
    `${countOf(total, 'record')}.`,
    omitted > 0 &&
      `${formatCount(omitted)} of them are in smaller rows${isApproximate ? '' : ', which --format csv lists'}.`,
  ]);
  return `${[
    paint('dim', lineAt(0)),
    ...rows.map(({ count }, index) => lineAt(index + 1) + GAP + paint('info', barOf(count / largest))),
    paint('dim', footer),
  ].join('\n')}\n`;
}

function earliestFirst(a: StatisticsRow, b: StatisticsRow): number {
  return ascending(a.key.minute ?? '', b.key.minute ?? '');
}

/** Most requests take a few milliseconds, where a whole number says too little. */
function formatLatency(durationMs: number | null): string {
  if (durationMs === null) return '-';
  return durationMs >= 1 && durationMs < 9.95 ? `${durationMs.toFixed(1)} ms` : formatDuration(durationMs);
}

/** The widest column gives way first. */
function fit(columns: readonly (readonly string[])[], room: number): string[][] {
  const widthAt = (limit: number): number =>
    columns.reduce((width, cells) => width + Math.min(limit, widthOf(cells)) + GAP.length, 0);
  let limit = MAX_KEY_WIDTH;
  while (limit > MIN_KEY_WIDTH && widthAt(limit) > room) limit -= 1;
  return columns.map((cells) => {
    const width = Math.min(limit, widthOf(cells));
    return cells.map((cell) => shorten(cell, width).padEnd(width));
  });
}

function widthOf(cells: readonly string[]): number {
  return max(cells, ({ length }) => length) ?? 0;
}

function barOf(share: number): string {
  const eighths = Math.max(1, Math.round(share * BAR_WIDTH * EIGHTHS.length));
  return '█'.repeat(Math.floor(eighths / EIGHTHS.length)) + EIGHTHS[eighths % EIGHTHS.length];
}
