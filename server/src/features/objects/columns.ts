// The columns that `kubectl get` prints for each kind. No value of a variable, a ConfigMap or a Secret is among them.
import { sum } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import type { Node } from '../../objects/kinds/node';
import type { Pod } from '../../objects/kinds/pod';
import type { Common } from '../../objects/parts/common';
import type { ContainerState } from '../../objects/parts/container-status';
import { joinParts } from '../../text/phrases';

/** By heading. A cell is undefined where the input does not show it. */
export type Cells = Readonly<Record<string, string | number | undefined>>;

const MAX_ADDRESSES = 3;

export function cellsOf(object: NamedObject): Cells {
  switch (object.kind) {
    case 'Pod':
      return podCells(object);
    case 'Node':
      return { STATUS: nodeStatus(object), ROLES: object.roles?.join(), VERSION: object.kubeletVersion };
    case 'Deployment':
    case 'StatefulSet':
    case 'DaemonSet':
    case 'ReplicaSet':
      return {
        READY: share(object.ready, object.desired),
        'UP-TO-DATE': object.updated,
        AVAILABLE: object.available,
      };
    case 'Job':
      return {
        STATUS:
          trueCondition(object, 'Failed', 'Complete', 'Suspended') ?? (object.active ? 'Running' : undefined),
        COMPLETIONS: share(object.succeeded, object.completions ?? 1),
      };
    case 'CronJob':
      return { SCHEDULE: object.schedule, SUSPEND: object.isSuspended?.toString(), ACTIVE: object.active };
    case 'Service':
      return {
        TYPE: object.type,
        'CLUSTER-IP': object.clusterIp,
        'PORT(S)': object.ports?.map(({ port, protocol }) => `${port}/${protocol}`).join(),
      };
    case 'Endpoints':
    case 'EndpointSlice':
      return {
        ENDPOINTS:
          object.addresses &&
          some(object.addresses.flatMap(({ ip, isReady }) => (isReady === false ? [] : ip))),
      };
    case 'Ingress':
      return {
        CLASS: object.ingressClass,
        HOSTS: object.backends && some(object.backends.map(({ host }) => host || '*')),
      };
    case 'PersistentVolumeClaim':
      return { STATUS: object.phase, VOLUME: object.volumeName, STORAGECLASS: object.storageClass };
    case 'PersistentVolume':
      return { STATUS: object.phase, CLAIM: object.claim, STORAGECLASS: object.storageClass };
    case 'StorageClass':
      return {
        PROVISIONER: object.provisioner,
        VOLUMEBINDINGMODE: object.bindingMode,
        DEFAULT: object.isDefault?.toString(),
      };
    case 'ConfigMap':
      return { DATA: object.keys?.length };
    case 'APIService':
      return { AVAILABLE: object.conditions?.find(({ type }) => type === 'Available')?.status };
    case 'HelmRelease':
      return { STATUS: object.status, REVISION: object.revision };
    case 'NodeService':
      return { STATUS: joinParts([object.activeState, object.subState], ', ') };
    case 'RuntimeContainer':
      return { CONTAINER: object.container, STATE: object.state, ATTEMPT: object.attempt, POD: object.pod };
    case 'Event':
      return { TYPE: object.type, REASON: object.reason, COUNT: object.count, MESSAGE: object.message };
    default:
      return {
        STATUS: 'phase' in object ? object.phase : undefined,
        READY: object.conditions?.find(({ type }) => type === 'Ready')?.status,
      };
  }
}

function podCells(pod: Pod): Cells {
  const { statuses, summary, spec } = pod;
  if (!statuses)
    return {
      READY: summary && share(summary.ready, summary.containers),
      STATUS: summary?.status ?? pod.phase,
      RESTARTS: summary?.restarts,
      NODE: spec.nodeName,
    };
  const lasting = spec.containers?.filter(({ role }) => role !== 'init').map(({ name }) => name);
  const own = statuses.filter(({ name, isInit }) => lasting?.includes(name) ?? !isInit);
  return {
    READY: share(own.filter(({ isReady }) => isReady).length, lasting?.length ?? own.length),
    STATUS: podStatus(pod),
    RESTARTS: sum(statuses, ({ restarts }) => restarts),
    NODE: spec.nodeName,
  };
}

/** As kubectl words it: the first init container that has not finished, or else the first container that does not run. */
function podStatus({ statuses = [], spec, phase, reason, isDeleted }: Pod): string | undefined {
  if (isDeleted && phase !== 'Succeeded' && phase !== 'Failed') return 'Terminating';
  const isSidecar = (name: string): boolean =>
    spec.containers?.find((one) => one.name === name)?.role === 'sidecar';
  const inits = statuses.filter(({ isInit }) => isInit);
  const pending = inits.findIndex(({ name, state }) =>
    isSidecar(name) ? state?.phase === 'waiting' : state?.exitCode !== 0,
  );
  if (pending >= 0) {
    const why = reasonOf(inits[pending]?.state);
    return `Init:${why && why !== 'PodInitializing' ? why : `${pending}/${inits.length}`}`;
  }
  const own = statuses.filter(({ isInit }) => !isInit);
  const why = own.map(({ state }) => reasonOf(state)).find(Boolean);
  const isRunning = own.some(({ state }) => state?.phase === 'running');
  return why === 'Completed' && isRunning ? 'NotReady' : (why ?? (reason || phase));
}

function reasonOf(state: ContainerState | undefined): string | undefined {
  if (state?.phase === 'running') return undefined;
  return state?.reason || (state?.phase === 'terminated' ? `ExitCode:${state.exitCode}` : undefined);
}

function nodeStatus({ conditions, isUnschedulable }: Node): string {
  const ready = conditions?.find(({ type }) => type === 'Ready')?.status;
  return joinParts(
    [!ready ? 'Unknown' : ready === 'True' ? 'Ready' : 'NotReady', isUnschedulable && 'SchedulingDisabled'],
    ',',
  );
}

function trueCondition({ conditions }: Common<string>, ...types: string[]): string | undefined {
  return types.find((wanted) => conditions?.some(({ type, status }) => type === wanted && status === 'True'));
}

function share(part: number | undefined, whole: number | undefined): string | undefined {
  return part === undefined || whole === undefined ? undefined : `${part}/${whole}`;
}

function some(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MAX_ADDRESSES;
  return `${distinct.slice(0, MAX_ADDRESSES).join()}${more > 0 ? ` + ${more} more` : ''}`;
}
