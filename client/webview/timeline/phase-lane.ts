import type { OverviewPhase } from '../../../server/src/protocol';
import {
  box,
  CHARACTER_WIDTH,
  focusable,
  mark,
  MIN_WIDTH,
  onePerBin,
  ROW_HEIGHT,
  spanOf,
  title,
  type Canvas,
  type Group,
  type Lane,
} from './canvas';
import { formatCount } from '../dom';
import { hasComponentLanes, formatTime, isInView, phasesOf } from './stretch';

const MAX_PHASE_ROWS = 45;
const ROWS_OF_LONGEST = 15;

export const phasesLane: Lane = (canvas, overview, top) => {
  const { omitted } = overview;
  const name = hasComponentLanes(overview) ? 'Installs' : 'Phases';
  const shown = phasesOf(overview).filter((phase) => isInView(phase, canvas.stretch));
  if (shown.length === 0) return top;
  const note =
    omitted.phases > 0 ? ` (${formatCount(omitted.phases)} shorter ones in the log are left out)` : '';
  const legend = shown.some(({ durationMs, evidenceMs }) => durationMs > evidenceMs)
    ? ': a thick bar for the evidence, a thin one for the wait after it'
    : '';
  if (shown.length <= MAX_PHASE_ROWS)
    return phaseRows(canvas, shown, title(canvas, top, `${name}${note}${legend}`));

  const y = title(canvas, top, `${formatCount(shown.length)} ${name.toLowerCase()}${note}${legend}`);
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
  for (const [row, phase] of phases.entries()) {
    const y = top + row * ROW_HEIGHT;
    const [left, right] = spanOf(canvas, phase);
    const length = `${phase.length}${phase.isOpen ? ', open' : ''}`;
    const needed = (phase.label.length + length.length + 2) * CHARACTER_WIDTH;
    const goesLeft = right + needed > rightEdge && left > needed;
    const goesInside = right + needed > rightEdge && !goesLeft;
    const label = focusable(phaseBar(canvas, phase, y), `phase-bar ${phase.id}`)
      .append('text')
      .attr('x', goesInside ? left + 4 : goesLeft ? left - 5 : right + 5)
      .attr('y', y + 10)
      .attr('text-anchor', goesLeft ? 'end' : 'start')
      .text(`${phase.label} `);
    label.append('tspan').attr('class', 'muted').text(length);
  }
  return top + phases.length * ROW_HEIGHT;
}

function phaseBar(canvas: Canvas, phase: OverviewPhase, y: number): Group {
  const group = mark(
    canvas,
    phase,
    `${phase.label}: ${formatTime(phase.startMs, canvas.stretch)}, ${phase.detail}`,
  ).classed('phase', true);
  const { startMs, durationMs, evidenceMs, kind } = phase;
  const open = phase.isOpen ? ' open' : '';
  const hasWait = durationMs > evidenceMs;
  if (hasWait) box(group, spanOf(canvas, phase), y + 4, ROW_HEIGHT - 11, `bar wait${open}`);
  if (startMs + evidenceMs >= canvas.stretch[0]) {
    const span = spanOf(canvas, { ...phase, durationMs: evidenceMs });
    box(group, span, y, ROW_HEIGHT - 3, `bar ${kind}${hasWait ? '' : open}`);
  }
  return group;
}
