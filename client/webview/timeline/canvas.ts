// What the lanes of the timeline are drawn with.
import type { ScaleTime } from 'd3-scale';
import type { Selection } from 'd3-selection';
import type { Overview, OverviewItem } from '../../../server/src/protocol';
import type { Folds } from '../dom';
import { formatTime, isInView, type Interval, type Revealable, type Stretch } from './stretch';

export type Group = Selection<SVGGElement, undefined, null, undefined>;

export interface Canvas {
  readonly parent: Group;
  readonly x: ScaleTime<number, number>;
  readonly stretch: Stretch;
  readonly reveal: (item: Revealable) => void;
  readonly folds: Folds;
}

/** It returns where the next lane begins. */
export type Lane = (canvas: Canvas, overview: Overview, top: number) => number;

export const SIDE_MARGIN = 8;
export const ROW_HEIGHT = 15;
export const CHART_HEIGHT = 34;
export const CHARACTER_WIDTH = 6.2;
/** Nothing is drawn narrower, so that seconds stay visible among hours. */
export const MIN_WIDTH = 3;
export const SYMBOLS = {
  error: { symbol: '●', shape: 'M0-5a5 5 0 1 0 .01 0Z' },
  warning: { symbol: '▲', shape: 'M0-6L6 5L-6 5Z' },
  stall: { symbol: '◆', shape: 'M0-6L6 0L0 6L-6 0Z' },
};
const TITLE_HEIGHT = 20;

/** It takes as many lines as it needs. */
export function title({ parent, x }: Canvas, top: number, text: string): number {
  const room = Math.max(1, Math.floor((x.range()[1] ?? 0) / CHARACTER_WIDTH));
  const lines = text.match(new RegExp(String.raw`\S.{0,${room}}(?= |$)|\S+`, 'g')) ?? [];
  const label = parent.append('text').attr('class', 'lane-title');
  for (const [index, line] of lines.entries())
    label
      .append('tspan')
      .attr('x', SIDE_MARGIN)
      .attr('y', top + TITLE_HEIGHT - 5 + index * ROW_HEIGHT)
      .text(index < lines.length - 1 ? `${line} ` : line);
  return top + TITLE_HEIGHT + (lines.length - 1) * ROW_HEIGHT;
}

export function baseline({ parent, x }: Canvas, y: number): number {
  const [left = 0, right = 0] = x.range();
  box(parent, [left, right], y, 1, 'baseline');
  return y + 2;
}

export function mark({ parent, reveal }: Canvas, item: Revealable, description: string): Group {
  return control(parent, description, () => reveal(item));
}

export function control(parent: Group, description: string, act: () => void): Group {
  const group = parent.append('g').attr('class', 'mark').attr('role', 'button');
  group.append('title').text(description);
  return group.on('click', act).on('keydown', (event: KeyboardEvent) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    act();
  });
}

export function focusable(group: Group, key: string): Group {
  return group.attr('tabindex', 0).attr('data-key', key);
}

export function box(
  parent: Group,
  [left, right]: readonly [number, number],
  y: number,
  height: number,
  className: string,
): void {
  parent
    .append('rect')
    .attr('class', className)
    .attr('x', left)
    .attr('y', y)
    .attr('width', right - left)
    .attr('height', height);
}

export function spanOf(
  { x, stretch }: Canvas,
  { startMs, durationMs }: Interval,
  minWidth = MIN_WIDTH,
): [number, number] {
  const left = x(Math.max(startMs, stretch[0]));
  return [left, Math.max(left + minWidth, x(Math.min(startMs + durationMs, stretch[1])))];
}

/** Of the items that would cover each other, the first. */
export function onePerBin<Item extends OverviewItem>(
  { x }: Canvas,
  items: readonly Item[],
  binWidth = 2,
  rowOf: (item: Item) => number = () => 0,
): Item[] {
  const taken = new Set<string>();
  return items.filter((item) => {
    const bin = `${Math.floor(x(item.startMs) / binWidth)} ${rowOf(item)}`;
    return !taken.has(bin) && taken.add(bin);
  });
}

/** Those in view. A life that began just after a brief one is not covered by it. */
export function visibleRuns<Run extends OverviewItem>(canvas: Canvas, runs: readonly Run[]): Run[] {
  const shown = runs.filter((run) => isInView(run, canvas.stretch));
  return onePerBin(canvas, shown, MIN_WIDTH, (run) => Math.floor(spanOf(canvas, run)[1] / MIN_WIDTH));
}

export function findingMark(
  canvas: Canvas,
  finding: OverviewItem,
  kind: keyof typeof SYMBOLS,
  y: number,
): void {
  const span = spanOf(canvas, finding);
  const description = `${formatTime(finding.startMs, canvas.stretch)} ${finding.label}`;
  const group = mark(canvas, finding, description).classed(`finding ${kind}`, true);
  box(group, span, y - 1, 2, '');
  group.append('path').attr('d', SYMBOLS[kind].shape).attr('transform', `translate(${span[0]},${y})`);
}
