// What one pod was waiting for at each time, from its creation until it was ready. Times are since the epoch.
import { max, min } from 'd3-array';
import { parseGoDuration } from '../../facts/syntax/go-syntax';
import type { Event } from '../../objects/kinds/event';
import type { Pod } from '../../objects/kinds/pod';
import type { ContainerStatus } from '../../objects/parts/container-status';
import type { PartKind } from '../../protocol';
import type { Interval } from './timed-phase';

export interface Wait extends Interval {
  readonly kind: PartKind;
}

const VOLUME_EVENT = /^(?:FailedMount|FailedAttachVolume|SuccessfulAttachVolume|FailedMapVolume)$/;
const WAITS_FOR_CLAIM = /PersistentVolumeClaim|VolumeBinding/i;
const PULL_FAILS = /^(?:ErrImage|ImagePullBackOff|InvalidImageName)/;
const PULL_TIME = /^Successfully pulled image "[^"]*" in ([\w.µ]+)(?: \(([\w.µ]+) including waiting\))?/;

/** When it was ready or had succeeded. Infinity if it never was, and undefined where its status cannot tell. */
export function doneMsOf(pod: Pod): number | undefined {
  if (pod.phase === 'Succeeded') return max(pod.statuses ?? [], ({ state }) => state?.finishedMs);
  // A node that was lost for a while changes `Ready` alone.
  const types = pod.spec.readinessGates?.length ? ['Ready'] : ['ContainersReady', 'Ready'];
  const [ready] = types.flatMap((type) => pod.conditions?.find((one) => one.type === type) ?? []);
  if (ready?.status === 'True') return ready.sinceMs;
  const restarted = pod.statuses?.some(({ restarts }) => restarts);
  const lastStartMs = max(pod.statuses ?? [], ({ state }) => state?.startedMs) ?? Infinity;
  const wasReady = !restarted && (ready?.sinceMs ?? -Infinity) > lastStartMs && pod.phase === 'Running';
  return wasReady ? undefined : Infinity;
}

/** In order, and without overlap. The time between them has no explanation. */
export function waitsOf(pod: Pod, events: readonly Event[], { startMs, endMs }: Interval): Wait[] {
  const waits: Wait[] = [];
  let nowMs = startMs;
  const waitUntil = (untilMs: number, kind: PartKind | undefined): void => {
    const stopMs = Math.min(untilMs, endMs);
    if (stopMs > nowMs && kind) waits.push({ kind, startMs: nowMs, endMs: stopMs });
    nowMs = Math.max(nowMs, stopMs);
  };
  const waitForStart = (status: ContainerStatus | undefined, before: PartKind | undefined): void => {
    const runsMs = status ? firstStartOf(status, events) : Infinity;
    const pullMs = status ? pullTimeOf(status, events) : 0;
    if (runsMs === undefined) return waitUntil(pullMs < Infinity ? nowMs + pullMs : nowMs, 'image');
    if (pullMs === 0) return waitUntil(runsMs, before);
    if (pullMs < Infinity) waitUntil(runsMs - pullMs, before);
    waitUntil(runsMs, 'image');
  };

  const scheduled = pod.conditions?.find(({ type }) => type === 'PodScheduled');
  const lacksClaim = [scheduled, ...events.filter(({ reason }) => reason === 'FailedScheduling')].some(
    (one) => WAITS_FOR_CLAIM.test(one?.message ?? ''),
  );
  const scheduledMs = scheduled?.status === 'False' ? Infinity : (scheduled?.sinceMs ?? startMs);
  waitUntil(scheduledMs, lacksClaim ? 'volume' : 'scheduling');

  const statuses = pod.statuses ?? [];
  let before: PartKind | undefined = events.some(({ reason }) => VOLUME_EVENT.test(reason))
    ? 'volume'
    : undefined;
  for (const status of statuses.filter(({ isInit }) => isInit)) {
    waitForStart(status, before);
    before = undefined;
    // A sidecar never ends, and holds the others back only until it has started.
    const isSidecar = status.state?.phase === 'running' && status.isStarted && isInitialized(pod);
    const hasEnded = status.state?.exitCode === 0;
    if (!isSidecar) waitUntil(hasEnded ? (status.state?.finishedMs ?? nowMs) : Infinity, 'init');
  }
  const main = statuses.filter(({ isInit }) => !isInit);
  for (const status of main.length > 0 ? main : [undefined]) {
    waitForStart(status, before);
    before = undefined;
  }
  waitUntil(Infinity, 'readiness');
  return waits;
}

function isInitialized({ conditions }: Pod): boolean {
  return !!conditions?.some(({ type, status }) => type === 'Initialized' && status === 'True');
}

/** A status keeps two attempts, so the first of more is known only from an Event. */
function firstStartOf(status: ContainerStatus, events: readonly Event[]): number | undefined {
  const { restarts = 0, state, lastState } = status;
  if (restarts === 0 && !lastState) return state?.startedMs ?? Infinity;
  const attempts = [state?.startedMs, lastState?.startedMs].filter((ms) => ms !== undefined);
  if (restarts < attempts.length) return min(attempts);
  const started = events.filter(
    ({ reason, message }) => reason === 'Started' && message.endsWith(` ${status.name}`),
  );
  return min(started, ({ firstMs }) => firstMs);
}

/** 0 if its image was there, and Infinity if it was pulled for a time that nothing states. */
function pullTimeOf({ image, state }: ContainerStatus, events: readonly Event[]): number {
  if (PULL_FAILS.test(state?.reason ?? '')) return Infinity;
  // A status gives the image's full name, and an Event the one in the spec.
  const own = events.filter(({ message }) => image?.endsWith(/ image "([^"]+)"/.exec(message)?.[1] ?? '\n'));
  if (own.some(({ reason }) => reason === 'Failed' || reason === 'BackOff')) return Infinity;
  const timesMs = own.flatMap(({ message }) => {
    const [, pulling, withWaiting] = PULL_TIME.exec(message) ?? [];
    return pulling ? parseGoDuration(withWaiting ?? pulling) : [];
  });
  return max(timesMs) ?? (own.some(({ reason }) => reason === 'Pulling') ? Infinity : 0);
}
