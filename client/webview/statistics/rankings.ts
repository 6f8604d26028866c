// The ranked lists under the timeline, which follow its zoom.
import type { OverviewItem, OverviewTally } from '../../../server/src/protocol';
import { hasComponentLanes, phasesOf } from '../../src/overview/shown-phases';
import { button, element, formatCount, type Child } from '../dom';
import { inView, meter, section, type Context } from '../lists';
import { formatTime, wholeLog } from '../timeline/stretch';

interface Measure {
  readonly note: string;
  readonly value: string;
  readonly size: number;
}

export function renderRankings(context: Context): Child[] {
  const { overview, zoom } = context;
  const phases = inView(context, phasesOf(overview)).sort((a, b) => b.durationMs - a.durationMs);
  const when = ({ startMs }: OverviewItem): string => formatTime(startMs, wholeLog(overview));
  const tallies = (title: string, items: readonly OverviewTally[]): HTMLElement | undefined =>
    ranking(context, zoom ? `${title}, whole log` : title, items, ({ detail, count }) => ({
      note: `slowest ${detail}`,
      value: formatCount(count),
      size: count,
    }));
  return [
    ranking(
      context,
      hasComponentLanes(overview) ? 'Longest installs' : 'Longest phases',
      phases,
      (phase) => ({
        note: when(phase),
        value: phase.length,
        size: phase.durationMs,
      }),
    ),
    ranking(context, 'Slowest requests', inView(context, overview.traces), (trace) => ({
      note: when(trace),
      value: trace.detail,
      size: trace.durationMs,
    })),
    tallies('Slow requests by client', overview.byClient),
    tallies('Slow requests by resource', overview.byResource),
  ];
}

/** The items come largest first. */
function ranking<Item extends OverviewItem>(
  context: Context,
  title: string,
  items: readonly Item[],
  measure: (item: Item) => Measure,
): HTMLElement | undefined {
  const largest = (items[0] && measure(items[0]).size) || 1;
  const rowOf = (item: Item, key: string): HTMLElement => {
    const { note, value, size } = measure(item);
    const name = element('span', 'name', item.label);
    name.title = item.label;
    const cells = [
      meter(size / largest),
      name,
      element('span', 'muted', note),
      element('span', 'value', value),
    ];
    return button(key, 'row', () => context.host.reveal(item), ...cells);
  };
  return section(context, { title, items, rowOf });
}
