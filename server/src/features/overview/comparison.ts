import type { ComparedPhase, Comparison, UsualLength } from '../../compare/comparison';
import type { LogModel } from '../../model/log-model';
import type { OverviewComparedPhase, OverviewComparison } from '../../protocol';
import { formatDuration } from '../../text/time';
import { describeComparison } from '../short-answer/comparison';
import { itemMaker } from './items';

const MAX_LISTED = 200;

export function comparisonInOverview(model: LogModel, comparison: Comparison): OverviewComparison {
  const { runs, originMs, phases, gone, isCutShort, newMessages } = comparison;
  const item = itemMaker(model);
  const phaseOf = ({ name, change, own, usual }: ComparedPhase): OverviewComparedPhase => ({
    name,
    change,
    own: own && {
      ...item(own.start, name, '', originMs + own.offsetMs, own.durationMs),
      offsetMs: own.offsetMs,
      length: `${own.isOpen ? 'at least ' : ''}${formatDuration(own.durationMs)}`,
    },
    usual: usual && { offsetMs: usual.offsetMs, durationMs: usual.durationMs, length: describeUsual(usual) },
  });
  return {
    runs,
    summary: describeComparison(model),
    phases: phases.map(phaseOf),
    gone: gone.map(({ title, severity }) => ({ title, severity })),
    isCutShort,
    newMessages: newMessages.slice(0, MAX_LISTED).map(({ place, template, level, count, isMinor }) => ({
      ...item(place, template, '', place.timeMs, 0),
      level,
      count,
      isMinor,
    })),
    omittedMessages: Math.max(0, newMessages.length - MAX_LISTED),
  };
}

function describeUsual({ durationMs, minMs, maxMs, isOpen }: UsualLength): string {
  if (isOpen) return `at least ${formatDuration(maxMs)}`;
  const [least, most] = [formatDuration(minMs), formatDuration(maxMs)];
  return formatDuration(durationMs) + (least === most ? '' : ` (${least} to ${most})`);
}
