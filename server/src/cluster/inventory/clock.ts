// When the objects were taken. Tables and descriptions give only ages, but some ages are of moments that are known.
import { least, max } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import type { Event } from '../../objects/kinds/event';
import type { NodeService } from '../../objects/kinds/node-service';
import type { Pod } from '../../objects/kinds/pod';

/** Below this, kubectl and systemctl give an age to the minute. */
const MAX_EXACT_AGE_MS = 3 * 3_600_000;
const ZONE_STEP_MS = 15 * 60_000;
const MAX_ZONE_MS = 14 * 3_600_000;

/** Every age is rounded down and every time is past, so each gives a moment that the view cannot be older than. */
export interface Bound {
  readonly ms: number;
  /** The view was taken within about a minute of it. */
  readonly isTight: boolean;
}

export function collectedMsOf(bounds: readonly Bound[], logsEndMs: number | undefined): number | undefined {
  const latestMs = max(bounds, ({ ms }) => ms);
  return bounds.some(({ isTight }) => isTight) ? latestMs : max([latestMs, logsEndMs], (ms) => ms);
}

export function boundsOf(object: NamedObject): Bound[] {
  const times = [
    object.createdMs,
    ...(object.conditions ?? []).flatMap(({ sinceMs, heartbeatMs }) => [sinceMs, heartbeatMs]),
  ];
  const bounds = aged(object.createdMs, object.ageMs);
  if (object.kind === 'Event') times.push(object.lastMs);
  if (object.kind === 'NodeService') bounds.push(...aged(object.sinceMs, object.sinceAgeMs));
  if (object.kind === 'Pod')
    times.push(
      object.startedMs,
      ...(object.statuses ?? []).flatMap(({ state, lastState }) => [
        state?.startedMs,
        state?.finishedMs,
        lastState?.finishedMs,
      ]),
    );
  if (object.kind === 'Node' && object.leaseRenewedMs) {
    // A kubelet renews it every ten seconds, for as long as it lives.
    const isTight = !object.conditions?.some(({ type, status }) => type === 'Ready' && status === 'Unknown');
    bounds.push({ ms: object.leaseRenewedMs, isTight });
  }
  const latestMs = max(times, (ms) => ms);
  return latestMs === undefined ? bounds : [...bounds, { ms: latestMs, isTight: false }];
}

/** From the Events in the description of an object, which are all of its present life. */
export function boundsOfDescription(object: NamedObject, events: readonly Event[]): Bound[] {
  if (object.kind === 'Pod') return events.flatMap((event) => boundsOfPodEvent(object, event));
  // Those of a node are found by its name, and may be older than the object.
  const createdMs = object.kind === 'Node' ? undefined : object.createdMs;
  return events
    .flatMap(({ firstAgeMs }) => aged(createdMs, firstAgeMs))
    .map(({ ms }) => ({ ms, isTight: false }));
}

/** A unit's time is on its node's clock. Its age tells the zone, if it or another unit changed within hours. */
export function withSince(
  units: readonly NodeService[],
  collectedMs: number | undefined,
): (unit: NodeService) => NodeService {
  const zoneOf = ({ sinceLocalMs = NaN, sinceAgeMs = NaN }: NodeService): number =>
    Math.round((sinceLocalMs + sinceAgeMs - (collectedMs ?? NaN)) / ZONE_STEP_MS) * ZONE_STEP_MS;
  const exact = units.filter(
    (unit) => (unit.sinceAgeMs ?? Infinity) < MAX_EXACT_AGE_MS && Math.abs(zoneOf(unit)) <= MAX_ZONE_MS,
  );
  const youngest = least(exact, ({ sinceAgeMs }) => sinceAgeMs);
  return (unit) => {
    const { sinceMs, sinceLocalMs, sinceAgeMs } = unit;
    if (
      sinceMs !== undefined ||
      sinceLocalMs === undefined ||
      sinceAgeMs === undefined ||
      collectedMs === undefined
    )
      return unit;
    const anchor = exact.includes(unit) ? unit : youngest;
    return { ...unit, sinceMs: anchor ? sinceLocalMs - zoneOf(anchor) : collectedMs - sinceAgeMs };
  };
}

function boundsOfPodEvent({ startedMs, statuses = [] }: Pod, event: Event): Bound[] {
  const { reason, source, message, about, firstAgeMs, lastAgeMs } = event;
  if (reason === 'Scheduled') return aged(startedMs, firstAgeMs);
  const container = about.container ?? /^Started container (\S+)/.exec(message)?.[1];
  const status = reason === 'Started' ? statuses.find(({ name }) => name === container) : undefined;
  // The kubelet drops Events that repeat too often, so the last start may have none.
  if (status?.restarts === 0) return aged(status.state?.startedMs, lastAgeMs);
  return source === 'kubelet' ? aged(startedMs, firstAgeMs).map(({ ms }) => ({ ms, isTight: false })) : [];
}

function aged(sinceMs: number | undefined, ageMs: number | undefined): Bound[] {
  return sinceMs === undefined || ageMs === undefined
    ? []
    : [{ ms: sinceMs + ageMs, isTight: ageMs < MAX_EXACT_AGE_MS }];
}
