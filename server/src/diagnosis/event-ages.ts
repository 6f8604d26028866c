// Rows of Events that were pasted by themselves have no times. Their ages still give their order, and how recent each is.
import { min } from 'd3-array';
import type { Cluster } from '../cluster/cluster';
import { stepsUpTo, type Need } from '../facts/needs';
import type { SuccessKind } from '../facts/successes';
import type { Fault } from '../rules/fault';
import type { Place } from '../store/table';
import { MINUTE_MS } from '../text/time';

type ByAges =
  | { readonly kind: 'retried' }
  | { readonly kind: 'success'; readonly success: SuccessKind; readonly place: Place };

/** An Event that keeps coming is recorded once in five minutes. */
const RECENT_MS = 6 * MINUTE_MS;
/** One container's start says nothing of another's image. */
const PROGRESS: Readonly<Record<string, readonly [SuccessKind, readonly Need[]]>> = {
  Scheduled: ['pod was scheduled', ['scheduling']],
  Started: ['pod started', stepsUpTo('sandbox')],
};

/** Undefined unless ages are all that is known of its time. */
export function byAges(
  { rule, witnesses, breaks, entity, endMs }: Fault,
  cluster: Cluster,
): ByAges | undefined {
  const ageMs = min(witnesses, (one) => one.ageMs);
  if (ageMs === undefined || !Number.isNaN(endMs)) return undefined;
  for (const { object, place } of cluster.eventsOf(entity)) {
    const [success, needs = []] = PROGRESS[object.reason] ?? [];
    const isLater = (object.lastAgeMs ?? NaN) <= ageMs;
    if (success && isLater && breaks.some((need) => needs.includes(need)))
      return { kind: 'success', success, place };
  }
  return ageMs <= RECENT_MS && rule.role !== 'noise' ? { kind: 'retried' } : undefined;
}
