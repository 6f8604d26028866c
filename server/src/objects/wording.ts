// The line by which an object is cited and filtered. It never holds a value of a variable or of a ConfigMap.
import { max } from 'd3-array';
import { joinParts } from '../text/phrases';
import type { Found } from './context';
import type { NamedObject } from './kinds';
import type { Event } from './kinds/event';
import { kindOf } from './kinds/names';
import type { Pod } from './kinds/pod';
import type { Labels } from './parts/common';
import type { ContainerStatus } from './parts/container-status';
import { byPlace, type Place } from './place';
import type { Fields, Statement } from './statement';

/** In the order in which a pod passes them. */
const POD_CONDITIONS = [
  'PodScheduled',
  'PodReadyToStartContainers',
  'Initialized',
  'ContainersReady',
  'Ready',
];
/** A description leaves out why a condition is false, but the scheduler and the kubelet give these reasons. */
const UNMET_REASONS = new Map([
  ['PodScheduled', 'Unschedulable'],
  ['Initialized', 'ContainersNotInitialized'],
  ['ContainersReady', 'ContainersNotReady'],
]);

/** The last of an Event's statements carries it, and the first of a pod's. */
export function statementsOf({ object, place, statusPlaces = [] }: Found): Statement[] {
  if (object.kind === 'Event') return eventStatements(object, place);
  if (object.kind === 'Pod' && object.statuses) return podStatements(object, place, statusPlaces);
  const view = object.view === 'document' ? undefined : object.view;
  const timeMs = (object.kind === 'Service' && object.createdMs) || NaN;
  return [
    { text: kindOf(object), fields: { ...fieldsOf(object), view }, level: 'info', timeMs, place, object },
  ];
}

function fieldsOf(object: NamedObject): Fields {
  const name = nameOf(object);
  switch (object.kind) {
    case 'Pod':
      return {
        pod: name,
        node: object.spec.nodeName,
        status: object.summary?.status,
        restarts: object.summary?.restarts,
      };
    case 'Service':
      return { service: name, selector: pairsOf(object.selector), clusterIP: object.clusterIp };
    case 'Node':
      return { node: name, ready: object.conditions?.find(({ type }) => type === 'Ready')?.status };
    case 'NodeService':
      return {
        node: object.node,
        unit: object.unit,
        state: joinParts([object.activeState, object.subState], ', '),
      };
    case 'RuntimeContainer':
      return {
        pod: object.pod && nameOf({ ...object, name: object.pod }),
        container: object.container,
        containerID: object.name,
        state: object.state,
      };
    case 'HelmRelease':
      return { object: name, status: object.status, description: object.description };
    default:
      return {
        object: name,
        phase: 'phase' in object ? object.phase : undefined,
        ...('desired' in object && {
          desired: object.desired,
          ready: object.ready,
          available: object.available,
        }),
        conditions: object.conditions?.map(({ type, status }) => `${type}=${status}`).join(),
      };
  }
}

/** At its first occurrence and at its last. */
function eventStatements(event: Event, place: Place): Statement[] {
  const { about, type, reason, source, count, message, firstMs = NaN, lastMs = NaN } = event;
  const fields = {
    object: nameOf(about),
    kind: about.kind,
    uid: about.uid,
    type,
    reason,
    from: source,
    count,
    message,
  };
  const last: Statement = {
    text: 'Event occurred',
    fields,
    level: type === 'Warning' ? 'warning' : 'info',
    timeMs: lastMs,
    place,
  };
  const first = { ...last, fields: { ...fields, count: undefined }, timeMs: firstMs };
  return [...(firstMs < lastMs ? [first] : []), { ...last, object: event }];
}

function podStatements(pod: Pod, place: Place, statusPlaces: readonly Place[]): Statement[] {
  const { phase, conditions = [], owners: [owner] = [] } = pod;
  const ready = conditions.find(({ type }) => type === 'Ready');
  const isReasonImplied = pod.view === 'description' && phase !== 'Succeeded' && phase !== 'Failed';
  const unmet = POD_CONDITIONS.flatMap((wanted) =>
    conditions.filter(({ type, status }) => type === wanted && status === 'False'),
  ).map((condition) =>
    isReasonImplied ? { reason: UNMET_REASONS.get(condition.type), message: undefined } : condition,
  );
  const why = [pod, ...unmet].find(({ reason, message }) => reason || message);
  const fields = {
    pod: nameOf(pod),
    uid: pod.uid,
    node: pod.spec.nodeName,
    phase,
    ready: ready || phase ? ready?.status === 'True' : undefined,
    owner: owner && `${owner.kind}/${owner.name}`,
    labels: pairsOf(pod.labels),
    ip: pod.ip,
    deleted: pod.isDeleted || undefined,
    reason: why?.reason,
    message: why?.message,
  };
  const timeMs = ready?.sinceMs ?? pod.startedMs ?? pod.createdMs ?? NaN;
  const own: Statement = { text: 'Pod status', fields, level: 'info', timeMs, place, object: pod };
  const containers = (pod.statuses ?? []).map((status, at) =>
    containerStatement(status, { ...own, place: statusPlaces[at] ?? place }),
  );
  return [own, ...containers.filter(({ container }) => container).sort(byPlace)];
}

function containerStatement(status: ContainerStatus, pod: Statement): Statement {
  const { name, state, lastState: last } = status;
  const fields = {
    pod: pod.fields.pod,
    container: name,
    init: status.isInit || undefined,
    image: status.image,
    containerID: status.containerId,
    ready: status.isReady,
    restarts: status.restarts,
    state: state?.phase,
    reason: state?.reason,
    exitCode: state?.exitCode,
    message: state?.message,
    lastReason: last?.reason,
    lastExitCode: last?.exitCode,
    lastMessage: last?.message,
  };
  const timeMs =
    max([state?.startedMs, state?.finishedMs, last?.startedMs, last?.finishedMs], (ms) => ms) ?? pod.timeMs;
  return { ...pod, text: 'Container status', fields, timeMs, container: name };
}

function nameOf({ namespace, name }: { namespace?: string | undefined; name: string }): string {
  return name && joinParts([namespace, name], '/');
}

function pairsOf(labels: Labels | undefined): string {
  return Object.entries(labels ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .join();
}
