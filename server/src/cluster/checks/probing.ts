// Which of a container's probes fail now, which pass, and what the container serves.
import type { ProgramOutput } from '../../analysis/output/program-output';
import type { Event } from '../../objects/kinds/event';
import type { Pod } from '../../objects/kinds/pod';
import type { Container } from '../../objects/parts/container';
import type { Probe } from '../../objects/parts/probe';
import type { ContainerStatus } from '../../objects/parts/container-status';
import type { Cluster } from '../cluster';
import { containerIn, type Entity } from '../entity';
import { progressOfContainer } from '../health/containers';
import type { Known } from '../inventory/inventory';
import { isMeshProxy, portNumber, type Offer } from '../kubernetes/network/ports';
import {
  isKilledAtOnce,
  longestLifeMs,
  outcomeIn,
  patienceMs,
  waitsLong,
  type FailingProbe,
} from '../kubernetes/probes';
import { eventsAbout, hasEnded, isLive, templatesOf } from './objects';

export interface ProbeTrouble extends FailingProbe {
  readonly entity: Entity;
  readonly status: ContainerStatus;
  /** False where it has killed the container lately, but nothing shows that it still fails. */
  readonly isSeenToFail: boolean;
  /** What the prober met, the latest first. */
  readonly events: readonly Known<Event>[];
}

interface Probed {
  readonly entity: Entity;
  readonly container: Container;
  readonly status: ContainerStatus;
  readonly outputs: readonly ProgramOutput[];
  readonly histories: readonly History[];
}

interface History {
  readonly probe: Probe;
  readonly events: readonly Known<Event>[];
  readonly isRewritten: boolean;
  readonly hasKilled: boolean;
  readonly verdict: 'passes' | 'fails' | 'may fail' | undefined;
}

/** What the kubelet's signals end a program with, unless it handles them. */
const SIGNAL_EXITS = new Set([137, 143]);

export function offerOf(pod: Known<Pod>, cluster: Cluster): Offer {
  return offerAmong(probedIn(pod, cluster), pod.object.spec.containers ?? []);
}

export function probeTroublesOf(pod: Known<Pod>, cluster: Cluster): ProbeTrouble[] {
  const { object } = pod;
  const isSettled = ({ isReady, restarts }: ContainerStatus): boolean | undefined => isReady && !restarts;
  if (!isLive(object) || hasEnded(object) || !object.statuses) return [];
  if (
    object.statuses.every(isSettled) &&
    eventsAbout(cluster.entityOf(pod), cluster, 'Unhealthy').length === 0
  )
    return [];
  const all = probedIn(pod, cluster);
  const offer = offerAmong(all, object.spec.containers ?? []);
  return all.flatMap(({ entity, container, status, outputs, histories }) => {
    const failing = histories.filter(({ verdict }) => verdict === 'fails' || verdict === 'may fail');
    // A container that is killed again and again is not ready either.
    const {
      probe,
      events = [],
      isRewritten,
      hasKilled = false,
      verdict,
    } = failing.find((one) => one.probe.type !== 'readiness') ?? failing[0] ?? {};
    if (!probe) return [];
    const outcomes = events
      .flatMap((event) => outcomeIn(event.object.message) ?? [])
      // The mesh's agent answers 500 whatever went wrong.
      .filter((one) => !isRewritten || (one.met === 'status' && one.status !== 500));
    const passing = histories.flatMap((one) => (one.verdict === 'passes' ? one.probe : []));
    const startupMs = startupMsOf(portNumber(probe.port, container.ports ?? []), status, outputs, cluster);
    return {
      entity,
      status,
      events,
      probe,
      container,
      outcomes,
      offer,
      passing,
      hasKilled,
      lifeMs: lastLifeMsOf(status),
      startupMs,
      isSeenToFail: verdict === 'fails',
    };
  });
}

function offerAmong(all: readonly Probed[], containers: readonly Container[]): Offer {
  return {
    declared: containers.flatMap((one) => (isMeshProxy(one) || one.role === 'init' ? [] : (one.ports ?? []))),
    listening: all.flatMap(({ outputs }) => outputs.flatMap(({ listening }) => listening)),
    probed: all.flatMap(({ container, histories }) =>
      histories.flatMap(
        ({ probe, verdict }) => (verdict === 'passes' && portNumber(probe.port, container.ports ?? [])) || [],
      ),
    ),
  };
}

function probedIn(pod: Known<Pod>, cluster: Cluster): Probed[] {
  const { spec, statuses = [] } = pod.object;
  const whole = cluster.entityOf(pod);
  const events = eventsAbout(whole, cluster, 'Unhealthy', 'Killing');
  const written = templatesOf(whole, cluster).flatMap((template) => template.spec.containers ?? []);
  return (spec.containers ?? []).flatMap((container) => {
    const status = statuses.find(({ name }) => name === container.name);
    if (!status || isMeshProxy(container)) return [];
    const entity = cluster.resolve(containerIn(whole, container.name));
    const outputs = cluster.outputsOf(entity);
    const own = events.filter(
      ({ object: { about } }) => (about.container ?? container.name) === container.name,
    );
    const tried = (container.probes ?? []).flatMap((actual) => {
      // Istio points the pod's probes at its agent, and only the template still has them as they were written.
      const isRewritten = actual.path?.startsWith('/app-health/') === true;
      const probe = isRewritten
        ? written
            .find(({ name }) => name === container.name)
            ?.probes?.find(({ type }) => type === actual.type)
        : actual;
      if (!probe) return [];
      const hasKilled = isKilledBy(probe, status, own, outputs);
      return { probe, isRewritten, hasKilled, events: failuresOf(actual, container, own) };
    });
    const histories = tried.map((one) => ({
      ...one,
      verdict: verdictOn(one, tried, status, pod.object, cluster),
    }));
    return { entity, container, status, outputs, histories };
  });
}

/** A description does not say which container an Event is about, but its port may. */
function failuresOf(
  probe: Probe,
  { ports = [] }: Container,
  events: readonly Known<Event>[],
): Known<Event>[] {
  const port = portNumber(probe.port, ports);
  return events.filter(({ object: { message } }) => {
    const [, tried] = /[\d\]]:(\d{2,5})\b/.exec(message) ?? [];
    return (
      message.toLowerCase().startsWith(`${probe.type} probe `) && (!tried || !port || Number(tried) === port)
    );
  });
}

/** Whether the container's last attempt ended by this probe. Without Events, its length and its exit code tell. */
function isKilledBy(
  probe: Probe,
  status: ContainerStatus,
  events: readonly Known<Event>[],
  outputs: readonly ProgramOutput[],
): boolean {
  const exit = status.state?.phase === 'terminated' ? status.state : status.lastState;
  if (probe.type === 'readiness' || exit?.reason === 'OOMKilled') return false;
  const kills = events.filter(({ object }) => object.message.includes(`Container ${status.name} failed `));
  const isSignalled = SIGNAL_EXITS.has(exit?.exitCode ?? 0);
  if (!isSignalled && outputs.some(({ lastError }) => lastError?.isFatal && lastError.isAtEnd)) return false;
  if (kills.length > 0) return kills.some(({ object }) => object.message.includes(`${probe.type} probe`));
  const lifeMs = lastLifeMsOf(status);
  // Go ends with 2 on a signal where it is a container's first process, and a program that shuts down with 0.
  const mayBeSignalled = isSignalled || exit?.exitCode === 2 || exit?.exitCode === 0;
  return events.length === 0 && mayBeSignalled && lifeMs !== undefined && isKilledAtOnce(probe, lifeMs);
}

function verdictOn(
  { probe, events, hasKilled }: Omit<History, 'verdict'>,
  all: readonly Omit<History, 'verdict'>[],
  status: ContainerStatus,
  pod: Pod,
  { inventory: { collectedMs } }: Cluster,
): History['verdict'] {
  const { state, isReady, isStarted, restarts = 0 } = status;
  const upMs = state?.phase === 'running' ? (collectedMs ?? NaN) - (state.startedMs ?? NaN) : NaN;
  const isCrashing = progressOfContainer(status, pod, collectedMs) === 'running';
  const latest = events[0]?.object;
  const quietMs = latest ? (latest.lastAgeMs ?? (collectedMs ?? NaN) - (latest.lastMs ?? NaN)) : NaN;
  const isFailingNow = quietMs < 2 * probe.periodMs + probe.timeoutMs && (latest?.count ?? 1) > 1;
  if (probe.type === 'readiness') {
    if (isReady) return 'passes';
    if (state?.phase === 'running' && !isCrashing) {
      const awaitsStartup = isStarted !== true && all.some((one) => one.probe.type === 'startup') && !latest;
      const isDue = waitsLong(probe) ? upMs < probe.initialDelayMs : upMs > patienceMs(probe);
      return !awaitsStartup && (latest || isDue) ? 'fails' : undefined;
    }
    // Its failures would be among the Events, as those of the probe that killed the container are.
    const wasTried = (lastLifeMsOf(status) ?? 0) > probe.initialDelayMs + probe.periodMs;
    return wasTried && !latest && all.some((one) => one.hasKilled && one.events.length > 0)
      ? 'passes'
      : undefined;
  }
  if (probe.type === 'startup' && (isReady || isStarted)) return 'passes';
  if (
    (hasKilled && (isCrashing || (isFailingNow && restarts > 0))) ||
    (isFailingNow && state?.phase === 'running')
  )
    return 'fails';
  // The status may be older than the rest of the capture.
  if (hasKilled && restarts > 1 && upMs < 2 * longestLifeMs(probe)) return 'may fail';
  const hasOutlived =
    upMs > longestLifeMs(probe) || (!latest && upMs > patienceMs(probe) + probe.periodMs && restarts === 0);
  const isHeldBack =
    probe.type === 'liveness' && !isReady && !isStarted && all.some((one) => one.probe.type === 'startup');
  return hasOutlived && !isHeldBack ? 'passes' : undefined;
}

function lastLifeMsOf({ state, lastState }: ContainerStatus): number | undefined {
  const { startedMs, finishedMs } = (state?.phase === 'terminated' ? state : lastState) ?? {};
  return startedMs && finishedMs ? finishedMs - startedMs : undefined;
}

/** A log may be that of a later attempt than the status knows, so its own beginning counts too. */
function startupMsOf(
  port: number | undefined,
  status: ContainerStatus,
  outputs: readonly ProgramOutput[],
  cluster: Cluster,
): number | undefined {
  const output = outputs.findLast(({ listening }) => listening.some((one) => one.port === port));
  const said = output?.listening.find((one) => one.port === port);
  if (!output || !said) return undefined;
  const saidMs = cluster.placeAt(said.ordinal).timeMs;
  const sinceStart = [status.state, status.lastState]
    .map((state) => saidMs - cluster.timeOf(state?.startedMs))
    .find((ms) => ms >= 0);
  const lifeMs = lastLifeMsOf(status) ?? Infinity;
  const startupMs =
    sinceStart !== undefined && sinceStart <= lifeMs
      ? sinceStart
      : saidMs - cluster.placeAt(output.firstOrdinal).timeMs;
  return Number.isNaN(startupMs) ? undefined : startupMs;
}
