import type { OverviewPhase, PartKind } from '../../../server/src/protocol';
import { hasComponentLanes, phasesOf } from '../../src/overview/shown-phases';
import {
  box,
  CHARACTER_WIDTH,
  focusable,
  mark,
  MIN_WIDTH,
  onePerBin,
  ROW_HEIGHT,
  SIDE_MARGIN,
  spanOf,
  title,
  type Canvas,
  type Group,
  type Lane,
} from './canvas';
import { formatCount } from '../dom';
import { formatTime, isInView } from './stretch';

const MAX_PHASE_ROWS = 45;
const ROWS_OF_LONGEST = 15;
const PART_NAMES: Record<PartKind, string> = {
  scheduling: 'scheduling',
  volume: 'volume',
  image: 'image',
  init: 'init containers',
  job: 'Job',
  readiness: 'readiness',
  other: 'not explained',
};

export const phasesLane: Lane = (canvas, overview, top) => {
  const { omitted } = overview;
  const name = hasComponentLanes(overview) ? 'Installs' : 'Phases';
  const shown = phasesOf(overview).filter((phase) => isInView(phase, canvas.stretch));
  if (shown.length === 0) return top;
  const note =
    omitted.phases > 0 ? ` (${formatCount(omitted.phases)} shorter ones in the log are left out)` : '';
  // Where colours stand for what was waited for, the rest of every bar is what nothing explains.
  canvas.parent.classed(
    'has-parts',
    shown.some(({ parts }) => parts.length > 0),
  );
  if (shown.length <= MAX_PHASE_ROWS)
    return phaseRows(canvas, shown, legend(canvas, shown, title(canvas, top, `${name}${note}`)));

  const y = title(canvas, top, `${formatCount(shown.length)} ${name.toLowerCase()}${note}`);
  const longestFirst = shown.toSorted((a, b) => b.durationMs - a.durationMs);
  for (const phase of onePerBin(canvas, longestFirst, MIN_WIDTH)) phaseBar(canvas, phase, y);
  const longest = longestFirst.slice(0, ROWS_OF_LONGEST).sort((a, b) => a.startMs - b.startMs);
  return phaseRows(
    canvas,
    longest,
    title(canvas, y + ROW_HEIGHT, `The ${ROWS_OF_LONGEST} longest. Zoom in to name them all.`),
  );
};

function phaseRows(canvas: Canvas, phases: readonly OverviewPhase[], top: number): number {
  const [, rightEdge = 0] = canvas.x.range();
  let y = top;
  for (const phase of phases) {
    const [left, right] = spanOf(canvas, phase);
    const widthOf = (text: string): number => (phase.label.length + text.length + 2) * CHARACTER_WIDTH;
    const length = widthOf(phase.detail) < Math.max(left, rightEdge - right) ? phase.detail : phase.length;
    const needed = widthOf(length);
    const goesLeft = right + needed > rightEdge && left > needed;
    const goesAbove = right + needed > rightEdge && !goesLeft;
    const barY = goesAbove ? y + ROW_HEIGHT : y;
    const label = focusable(phaseBar(canvas, phase, barY), `phase-bar ${phase.id}`)
      .append('text')
      .attr(
        'x',
        goesAbove ? Math.max(0, Math.min(left, rightEdge - needed)) : goesLeft ? left - 5 : right + 5,
      )
      .attr('y', y + 10)
      .attr('text-anchor', goesLeft ? 'end' : 'start')
      .text(`${phase.label} `);
    label.append('tspan').attr('class', 'muted').text(length);
    y = barY + ROW_HEIGHT;
  }
  return y;
}

function phaseBar(canvas: Canvas, phase: OverviewPhase, y: number): Group {
  const group = mark(
    canvas,
    phase,
    [
      `${phase.label}: ${formatTime(phase.startMs, canvas.stretch)}, ${phase.length}`,
      ...phase.partTotals.map(({ label }) => label),
      phase.explanation,
    ]
      .join('\n')
      .trim(),
  ).classed('phase', true);
  const state = phase.hasFailed ? ' failed' : phase.isOpen ? ' open' : '';
  box(group, spanOf(canvas, phase), y, ROW_HEIGHT - 3, `bar ${phase.kind}${state}`);
  for (const part of phase.parts.filter((one) => isInView(one, canvas.stretch)))
    box(group, spanOf(canvas, part, 0), y + 1, ROW_HEIGHT - 5, `part ${part.kind}`);
  return group;
}

/** Names the colours of the parts that are in view. */
function legend({ parent, x }: Canvas, phases: readonly OverviewPhase[], top: number): number {
  const seen = new Set<string>(phases.flatMap(({ partTotals }) => partTotals.map(({ kind }) => kind)));
  if (seen.size === 0) return top;
  const [, rightEdge = 0] = x.range();
  let [left, y] = [SIDE_MARGIN, top];
  for (const [kind, name] of Object.entries(PART_NAMES).filter(([kind]) => seen.has(kind))) {
    const width = (name.length + 5) * CHARACTER_WIDTH;
    if (left + width > rightEdge) [left, y] = [SIDE_MARGIN, y + ROW_HEIGHT];
    box(parent, [left, left + 10], y + 1, 10, kind === 'other' ? 'bar other' : `part ${kind}`);
    parent
      .append('text')
      .attr('class', 'lane-title')
      .attr('x', left + 14)
      .attr('y', y + 10)
      .text(name);
    left += width;
  }
  return y + ROW_HEIGHT + 3;
}
