// What an object's own status says of a need. Undefined means that it does not say.
import { POD_STEPS, SCOPES, type Need } from '../../facts/needs';
import type { ApiObject } from '../../objects/kinds';
import type { Node } from '../../objects/kinds/node';
import type { Common, Condition } from '../../objects/parts/common';
import { conditionOf, holds } from './conditions';
import { progressOfContainer, progressOfPod, type Progress } from './containers';

const PRESSURES = ['MemoryPressure', 'DiskPressure', 'PIDPressure'];

export function isMetByStatus(
  object: ApiObject,
  container: string | undefined,
  need: Need,
  collectedMs: number | undefined,
): boolean | undefined {
  if (object.kind === 'Node') return SCOPES[need] === 'node' ? isMetByNode(object, need) : undefined;
  if (object.kind !== 'Pod')
    return need === 'admission' ? hasItsPods(object) : need === 'service' ? doesItsJob(object) : undefined;
  if (SCOPES[need] !== 'pod') return undefined;
  const status = object.statuses?.find(({ name }) => name === container);
  const steps = status
    ? [progressOfContainer(status, object, collectedMs)]
    : progressOfPod(object, collectedMs);
  return steps && hasPassed(steps, need);
}

/** A step that has not been reached is neither met nor known to fail, but for those that look alike from outside. */
function hasPassed(steps: readonly Progress[], need: Need): boolean | undefined {
  if (steps.includes('not ready')) return need === 'readiness' ? false : undefined;
  const wanted = POD_STEPS.indexOf(need);
  if (steps.every((step) => step === 'well' || POD_STEPS.findIndex((one) => one === step) > wanted))
    return true;
  const isWaitingToStart = steps.includes('volumes') && (need === 'sandbox' || need === 'image');
  return steps.includes(need) || isWaitingToStart || need === 'start' || need === 'readiness'
    ? false
    : undefined;
}

function isMetByNode(node: Node, need: Need): boolean | undefined {
  const ready = conditionOf(node, 'Ready');
  if (!ready || need === 'service proxy') return undefined;
  if (need === 'node readiness') return ready.status === 'True';
  if (need === 'kubelet') return ready.status !== 'Unknown';
  if (ready.status === 'Unknown') return undefined;
  if (need === 'headroom') return !PRESSURES.some((type) => holds(node, type));
  if (need === 'disk space') return holds(node, 'DiskPressure') ? false : undefined;
  return ready.status === 'True' || undefined;
}

/** The API server refuses its pods, or the ReplicaSet that would make them. */
export function refusalOf(workload: Common<string>): Condition | undefined {
  const progress = conditionOf(workload, 'Progressing');
  if (progress?.reason === 'ReplicaSetCreateError') return progress;
  return holds(workload, 'ReplicaFailure') ? conditionOf(workload, 'ReplicaFailure') : undefined;
}

function hasItsPods(object: ApiObject): boolean | undefined {
  if (object.kind === 'Job')
    return (object.active ?? 0) + (object.succeeded ?? 0) + (object.failed ?? 0) > 0 || undefined;
  if (!('desired' in object) || object.desired === undefined) return undefined;
  if (refusalOf(object)) return false;
  return object.current === undefined ? undefined : object.current >= object.desired;
}

/** Whether it is well, for every kind but pods and nodes. */
export function doesItsJob(object: ApiObject): boolean | undefined {
  switch (object.kind) {
    case 'Deployment':
    case 'ReplicaSet':
    case 'StatefulSet':
    case 'DaemonSet':
      if (refusalOf(object)) return false;
      return object.desired === undefined || object.ready === undefined
        ? undefined
        : object.ready >= object.desired;
    case 'Job':
      if (holds(object, 'Failed')) return false;
      return holds(object, 'Complete') || (object.succeeded ?? 0) >= (object.completions ?? 1) || undefined;
    case 'PersistentVolumeClaim':
      return object.phase === undefined ? undefined : object.phase === 'Bound';
    case 'PersistentVolume':
      return object.phase === undefined ? undefined : object.phase !== 'Failed';
    case 'NodeService':
      return object.activeState === undefined || object.loadState === 'not-found'
        ? undefined
        : object.activeState === 'active';
    case 'HelmRelease':
      return object.status === 'deployed' || object.status === 'superseded';
    case 'APIService':
    case 'Other':
      return holds(object, 'Ready') ?? holds(object, 'Available');
    default:
      return undefined;
  }
}
