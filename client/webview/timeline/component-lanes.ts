// A bundle's containers and units, one under another.
import type { OverviewLane } from '../../../server/src/protocol';
import {
  box,
  CHARACTER_WIDTH,
  control,
  findingMark,
  focusable,
  mark,
  onePerBin,
  SIDE_MARGIN,
  spanOf,
  title,
  visibleRuns,
  type Canvas,
  type Lane,
} from './canvas';
import { formatCount } from '../dom';
import { foldLanes } from './fold-lanes';
import { isInView } from './stretch';

const LANE_HEIGHT = 17;
const BAR_HEIGHT = 7;
const FOLD = 'lanes';
const LEGEND = '● error, ▲ warning, ◆ stall, ✕ died, ❙ restart'.replaceAll(/(?<!,) /g, '\u00a0');

export const componentLanes: Lane = (canvas, { lanes, omitted }, top) => {
  const { parent, folds } = canvas;
  const { first, rest } = foldLanes(lanes);
  const shown = folds.isOpen(FOLD) ? [...first, ...rest] : first;
  const note = omitted.lanes > 0 ? ` (${formatCount(omitted.lanes)} more are left out)` : '';
  const firstY = title(canvas, top, `Components, first record to last${note}: ${LEGEND}`);
  for (const [row, lane] of shown.entries()) drawLane(canvas, lane, firstY + (row + 0.5) * LANE_HEIGHT, row);
  const bottom = firstY + shown.length * LANE_HEIGHT;
  if (rest.length === 0) return bottom;

  const kind = rest.some(({ marks }) => marks.length > 0) ? '' : ' without findings';
  const label = folds.isOpen(FOLD) ? 'Show fewer' : `Show ${formatCount(rest.length)} more${kind}`;
  focusable(
    control(parent, label, () => folds.toggle(FOLD)),
    FOLD,
  )
    .attr('aria-expanded', folds.isOpen(FOLD))
    .append('text')
    .attr('class', 'link')
    .attr('x', SIDE_MARGIN)
    .attr('y', bottom + 12)
    .text(label);
  return bottom + LANE_HEIGHT;
};

function drawLane(canvas: Canvas, lane: OverviewLane, y: number, row: number): void {
  const { stretch } = canvas;
  drawName(canvas, lane, y, row);
  for (const [index, run] of visibleRuns(canvas, lane.runs).entries()) {
    const span = spanOf(canvas, run);
    const group = mark(canvas, run, `${run.isRestart ? 'Restart of ' : ''}${run.label}: ${run.detail}`);
    box(group, span, y - BAR_HEIGHT / 2, BAR_HEIGHT, 'bar life');
    if (run.hasFailed && run.startMs + run.durationMs <= stretch[1])
      group
        .append('path')
        .attr('class', 'death')
        .attr('d', `M${span[1] - 4} ${y - 4}l8 8m0-8l-8 8`);
    if (run.isRestart && run.startMs >= stretch[0])
      box(focusable(group, `restart ${row} ${index}`), [span[0] - 1, span[0] + 1], y - 7, 14, 'restart');
  }
  // The most important is drawn last, on top.
  const marks = onePerBin(
    canvas,
    lane.marks.filter((one) => isInView(one, stretch)),
    8,
  );
  for (const one of marks.toReversed()) findingMark(canvas, one, one.kind, y);
}

function drawName(canvas: Canvas, lane: OverviewLane, y: number, row: number): void {
  const { label, site, detail } = lane;
  const [left = 0] = canvas.x.range();
  const room = Math.floor((left - 2 * SIDE_MARGIN) / CHARACTER_WIDTH);
  const siteRoom = room - label.length - 1;
  const text = focusable(mark(canvas, lane, `${label} ${site}: ${detail}`), `lane ${row}`)
    .classed('lane-name', true)
    .append('text')
    .attr('x', SIDE_MARGIN)
    .attr('y', y + 4)
    .text(label.length > room ? `${label.slice(0, room - 1)}…` : `${label} `);
  // Replicas and nodes differ in how their names end.
  if (siteRoom > 2)
    text
      .append('tspan')
      .attr('class', 'muted')
      .text(site.length > siteRoom ? `…${site.slice(1 - siteRoom)}` : site);
}
