import { extent } from 'd3-array';
import type { TimedPhase } from '../../cluster/installs/timed-phase';
import type { LogModel } from '../../model/log-model';
import type { Overview, OverviewPhase } from '../../protocol';
import { joinParts } from '../../text/phrases';
import { listedPhases } from '../budgets';
import { describeLength, describePart, explainLength, formatLength, partTotalsOf } from '../phase-words';
import { runIdOf } from '../segments';
import { itemMaker, toEpoch } from './items';

export function phasesInOverview(model: LogModel): OverviewPhase[] {
  const item = itemMaker(model);
  return listedPhases(model).map((phase) => ({
    ...item(phase.place, phase.name, describeLength(phase), phase.startMs, phase.durationMs),
    id: phase.place.ordinal,
    runId: phase.basis === 'log' && phase.phases[0] ? runIdOf(phase.phases[0].run) : undefined,
    kind: phase.kind,
    length: formatLength(phase),
    explanation: joinParts([explainLength(model, phase)]),
    isOpen: phase.isOpen,
    hasFailed: phase.hasFailed,
    parts: partsOf(model, phase),
    partTotals: partTotalsOf(phase).map((total) => ({ kind: total.kind, label: describePart(total) })),
  }));
}

function partsOf(model: LogModel, { parts }: TimedPhase): OverviewPhase['parts'] {
  return parts
    .filter(({ kind }) => kind !== 'other')
    .map(({ kind, about, startMs, endMs }) => ({
      kind,
      label: describePart({ kind, about, durationMs: endMs - startMs }),
      startMs: toEpoch(model, startMs),
      durationMs: endMs - startMs,
    }));
}

/** Tasks and pods may lie outside the time that any log covers. */
export function coveringInstalls(clock: Pick<Overview, 'startMs' | 'endMs'>, model: LogModel): typeof clock {
  const moments = listedPhases(model)
    .filter(({ basis }) => basis !== 'log')
    .flatMap(({ startMs, durationMs }) => [toEpoch(model, startMs), toEpoch(model, startMs + durationMs)]);
  const own = clock.endMs > clock.startMs ? [clock.startMs, clock.endMs] : [];
  const [startMs = clock.startMs, endMs = clock.endMs] = extent([...own, ...moments]);
  return { startMs, endMs };
}
