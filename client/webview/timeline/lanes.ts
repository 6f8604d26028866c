// What the timeline shows, from top to bottom.
import { scaleLinear, scaleSqrt } from 'd3-scale';
import type { Overview, OverviewItem, RateBucket } from '../../../server/src/protocol';
import { hasComponentLanes } from '../../src/overview/shown-phases';
import {
  baseline,
  box,
  CHART_HEIGHT,
  findingMark,
  mark,
  onePerBin,
  spanOf,
  SYMBOLS,
  title,
  visibleRuns,
  type Canvas,
  type Lane,
} from './canvas';
import { componentLanes } from './component-lanes';
import { formatCount } from '../dom';
import { loadLanes } from './load-lanes';
import { phasesLane } from './phase-lane';
import { formatTime, isInView } from './stretch';

const BIN_WIDTH = 5;
const MAX_BANDS = 45;
const FINDING_ROW_HEIGHT = 12;
const FINDING_ROWS = ['error', 'warning', 'stall'] as const;

export function drawLanes(canvas: Canvas, overview: Overview, top: number): number {
  const bands = canvas.parent.append('g');
  const lanes = hasComponentLanes(overview)
    ? [componentLanes, phasesLane, loadLanes, tracesLane, rateLane]
    : [runsLane, findingsLane, loadLanes, tracesLane, rateLane, phasesLane];
  const bottom = lanes.reduce((y, lane) => lane(canvas, overview, y), top) + 6;
  const stalls = overview.stalls.filter((stall) => isInView(stall, canvas.stretch));
  // A band shows which phase a stall hit. Hundreds of them would show nothing.
  for (const stall of stalls.length <= MAX_BANDS ? stalls : [])
    box(bands, spanOf(canvas, stall), top, bottom - top, 'band');
  return bottom;
}

const runsLane: Lane = (canvas, { runs }, top) => {
  if (runs.length < 2) return top;
  const y = title(canvas, top, 'Processes');
  for (const run of visibleRuns(canvas, runs))
    box(mark(canvas, run, `${run.label}: ${run.detail}`), spanOf(canvas, run), y, 9, 'bar run');
  return y + 11;
};

const findingsLane: Lane = (canvas, { findings, stalls, omitted }, top) => {
  // Past the budget, the last finding only counts the others.
  const listed = omitted.findings > 0 ? findings.slice(0, -1) : findings;
  const ofKind = (kind: string): readonly OverviewItem[] =>
    kind === 'stall' ? stalls : listed.filter(({ isStall, severity }) => !isStall && severity === kind);
  const rows = FINDING_ROWS.map((kind) => ({
    kind,
    members: ofKind(kind).filter((item) => isInView(item, canvas.stretch)),
  })).filter(({ members }) => members.length > 0);
  const legend = rows.map(
    ({ members, kind }) =>
      `${SYMBOLS[kind].symbol} ${formatCount(members.length)} ${kind}${members.length === 1 ? '' : 's'}`,
  );
  const firstY = title(
    canvas,
    top,
    (legend.join(', ') || 'No errors, warnings or stalls') +
      (omitted.findings > 0 ? ` (${formatCount(omitted.findings)} lesser findings are left out)` : ''),
  );
  for (const [index, { members, kind }] of rows.entries()) {
    const y = firstY + index * FINDING_ROW_HEIGHT + 6;
    for (const finding of onePerBin(canvas, members, 8)) findingMark(canvas, finding, kind, y);
  }
  return firstY + rows.length * FINDING_ROW_HEIGHT;
};

const tracesLane: Lane = (canvas, { traces, omitted }, top) => {
  const shown = traces.filter((trace) => isInView(trace, canvas.stretch));
  const [slowest] = shown;
  if (!slowest) return top;
  const which = omitted.traces > 0 ? `The ${formatCount(traces.length)} slowest traces` : 'Traces';
  const y = title(canvas, top, `${which} by duration, up to ${slowest.detail}`);
  const height = scaleLinear([0, slowest.durationMs], [0, CHART_HEIGHT - 4]);
  for (const trace of onePerBin(canvas, shown, 1, ({ durationMs }) => Math.round(height(durationMs) / 3))) {
    box(
      mark(canvas, trace, `${trace.label}, ${trace.detail}`),
      spanOf(canvas, trace, 5),
      y + CHART_HEIGHT - 4 - height(trace.durationMs),
      4,
      'trace',
    );
  }
  return baseline(canvas, y + CHART_HEIGHT);
};

const rateLane: Lane = (canvas, { rate }, top) => {
  const { x, stretch } = canvas;
  const width = Math.max(BIN_WIDTH, x(rate.bucketMs) - x(0));
  const bins = new Map<number, RateBucket>();
  for (const bucket of rate.buckets.filter(({ startMs }) => startMs >= stretch[0] && startMs <= stretch[1])) {
    const index = Math.floor(x(bucket.startMs) / width);
    const { warnings = 0, errors = 0, ...first } = bins.get(index) ?? { ...bucket, warnings: 0, errors: 0 };
    bins.set(index, { ...first, warnings: warnings + bucket.warnings, errors: errors + bucket.errors });
  }
  if (bins.size === 0) return top;

  const peak = Math.max(...[...bins.values()].map(({ warnings, errors }) => warnings + errors));
  const y =
    title(canvas, top, `Warning and error records, up to ${formatCount(peak)} in a bar`) + CHART_HEIGHT;
  // A square root keeps a single error visible beside a burst of hundreds.
  const height = scaleSqrt([0, peak], [0, CHART_HEIGHT]);
  for (const bin of bins.values()) {
    const total = Math.max(2, height(bin.warnings + bin.errors));
    const errorPart = (total * bin.errors) / (bin.warnings + bin.errors);
    const group = mark(
      canvas,
      bin,
      `${formatTime(bin.startMs, stretch)}: ${bin.warnings} W and ${bin.errors} E records`,
    );
    const span = [x(bin.startMs), x(bin.startMs) + Math.min(width, 12) - 1] as const;
    box(group, span, y - total, total - errorPart, 'warning');
    box(group, span, y - errorPart, errorPart, 'error');
  }
  return baseline(canvas, y);
};
