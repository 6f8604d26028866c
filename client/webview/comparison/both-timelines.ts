// This run beside the usual one: as two timelines, and then install by install.
import { max, ticks } from 'd3-array';
import { create } from 'd3-selection';
import type { OverviewComparedPhase, PhaseExtent } from '../../../server/src/protocol';
import { button, element, formatCount, type Child } from '../dom';
import { rowsOf, type Context } from '../lists';

type Phases = readonly OverviewComparedPhase[];

const FIRST_ROWS = 10;
const FIRST_CHANGES = ['slower', 'missing', 'added', 'faster', 'same', 'unknown'];
const TICKS = 4;
const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;

export function renderBothTimelines(context: Context): Child {
  const all = context.overview.comparison?.phases ?? [];
  if (all.length === 0) return undefined;
  const title = 'This run and the usual';
  // What only one side reached would hide all that can be compared.
  const isComparable = ({ change, own, usual }: OverviewComparedPhase): boolean =>
    change !== 'unknown' || !!(own && usual);
  const [phases, others] = [all.filter(isComparable), all.filter((phase) => !isComparable(phase))];
  const longestMs =
    max(phases, ({ own, usual }) => Math.max(own?.durationMs ?? 0, usual?.durationMs ?? 0)) || 1;
  const rank = ({ change }: OverviewComparedPhase): number => FIRST_CHANGES.indexOf(change);
  return element(
    'section',
    'both-timelines',
    element('h2', '', title),
    phases.length > 0 && strips(phases.filter((phase) => !isInsideAnother(phase, phases))),
    ...rowsOf(context, {
      title,
      // What changed must not be folded away.
      items: phases.length > FIRST_ROWS ? phases.toSorted((a, b) => rank(a) - rank(b)) : phases,
      rowOf: (phase, key) => phaseRow(context, phase, key, longestMs),
      firstRows: FIRST_ROWS,
    }),
    noteOn(
      others.filter(({ own }) => own),
      'the good runs do',
    ),
    noteOn(
      others.filter(({ usual }) => usual),
      'this run does',
    ),
  );
}

function noteOn({ length }: Phases, who: string): Child {
  const phases = `${formatCount(length)} ${length === 1 ? 'phase' : 'phases'}`;
  return length > 0 && element('p', 'note', `Not compared: ${phases} that ${who} not show.`);
}

function endOf(extent?: PhaseExtent): number {
  return extent ? extent.offsetMs + extent.durationMs : 0;
}

/** On a strip it would cut the other in two. */
function isInsideAnother({ own }: OverviewComparedPhase, phases: Phases): boolean {
  return phases.some(
    ({ own: other }) => own && other && other.offsetMs < own.offsetMs && endOf(own) < endOf(other),
  );
}

/** From the start of each run. */
function axis(totalMs: number): HTMLElement {
  const unitMs = totalMs > TICKS * MINUTE_MS ? MINUTE_MS : SECOND_MS;
  const marks = ticks(0, totalMs / unitMs, TICKS).map((amount) => {
    const mark = element('span', 'tick muted', `${amount} ${unitMs === MINUTE_MS ? 'min' : 's'}`);
    mark.style.left = `${((amount * unitMs) / totalMs) * 100}%`;
    return mark;
  });
  return element('div', 'strip ticks', ...marks);
}

/** A ribbon joins each install to its usual self. The rows below say the same in words. */
function strips(phases: Phases): HTMLElement {
  const totalMs = max(phases, ({ own, usual }) => Math.max(endOf(own), endOf(usual))) || 1;
  const strip = (side: 'own' | 'usual'): HTMLElement => {
    const segments = phases.map(({ name, change, [side]: extent }) => {
      if (!extent) return undefined;
      const segment = sized(element('span', `extent ${side} ${change}`, name), extent.durationMs / totalMs);
      segment.style.left = `${(extent.offsetMs / totalMs) * 100}%`;
      segment.title = `${name}: ${extent.length}`;
      return segment;
    });
    return element('div', 'strip', ...segments);
  };
  const ribbons = create('svg').attr('viewBox', `0 0 ${totalMs} 1`).attr('preserveAspectRatio', 'none');
  for (const { own, usual, change } of phases)
    if (own && usual)
      ribbons
        .append('path')
        .attr('class', `ribbon ${change}`)
        .attr('d', `M${own.offsetMs} 0H${endOf(own)}L${endOf(usual)} 1H${usual.offsetMs}Z`);
  const created = element(
    'div',
    'strips',
    element('span', 'muted', 'This run'),
    strip('own'),
    ...ribbons.nodes(),
    element('span', 'muted', 'Usual'),
    strip('usual'),
    axis(totalMs),
  );
  created.ariaHidden = 'true';
  return created;
}

function phaseRow(
  { host }: Context,
  phase: OverviewComparedPhase,
  key: string,
  longestMs: number,
): HTMLElement {
  const { name, change, own, usual } = phase;
  const bar = (side: string, extent?: PhaseExtent): Child =>
    extent && sized(element('span', `extent ${side} ${change}`), extent.durationMs / longestMs);
  const cells = [
    element('span', 'name', name),
    element('span', 'pair', bar('own', own), bar('usual', usual)),
    element(
      'span',
      'lengths',
      own?.length ?? 'not seen',
      element('span', 'muted', usual ? `, usually ${usual.length}` : ''),
    ),
    element('span', `badge ${change}`, change),
  ];
  return own ? button(key, 'row', () => host.reveal(own), ...cells) : element('div', 'row inert', ...cells);
}

function sized(bar: HTMLElement, share: number): HTMLElement {
  bar.style.width = `${share * 100}%`;
  return bar;
}
