// What an object costs a ResourceQuota, and whether it fits.
import type { ApiObject } from '../../../objects/kinds';
import type { ResourceQuota } from '../../../objects/kinds/resource-quota';
import type { PodSpec } from '../../../objects/parts/pod-spec';
import { exceeds, formatAmount, podLimits, podRequests, requestsOf, type Amounts } from '../resources';

/** The amounts are written as a manifest would have them. */
export interface Excess {
  readonly resource: string;
  readonly requested: string;
  readonly used: string;
  readonly hard: string;
}

/** A quota on one of these obliges every container to state it. */
const MUST_BE_STATED = /^(?:(requests|limits)\.)?(cpu|memory)$/;

/** By the names that follow `count/`. The core kinds may also be named without it. */
const COUNTED: Readonly<Partial<Record<ApiObject['kind'], string>>> = {
  ConfigMap: 'configmaps',
  CronJob: 'cronjobs.batch',
  DaemonSet: 'daemonsets.apps',
  Deployment: 'deployments.apps',
  Ingress: 'ingresses.networking.k8s.io',
  Job: 'jobs.batch',
  PersistentVolumeClaim: 'persistentvolumeclaims',
  Pod: 'pods',
  ReplicaSet: 'replicasets.apps',
  Secret: 'secrets',
  Service: 'services',
  ServiceAccount: 'serviceaccounts',
  StatefulSet: 'statefulsets.apps',
};

export function usageOfPod(spec: PodSpec): Amounts {
  const usage = countOfKind('Pod');
  for (const [resource, amount] of podRequests(spec))
    usage.set(resource, amount).set(`requests.${resource}`, amount);
  for (const [resource, amount] of podLimits(spec)) usage.set(`limits.${resource}`, amount);
  return usage;
}

export function usageOf(object: ApiObject): Amounts {
  if (object.kind === 'Pod') return usageOfPod(object.spec);
  const usage = countOfKind(object.kind);
  if (object.kind === 'Service') {
    if (object.type === 'LoadBalancer') usage.set('services.loadbalancers', 1);
    if (object.type === 'LoadBalancer' || object.type === 'NodePort') {
      usage.set('services.nodeports', object.ports?.length ?? 1);
    }
  } else if (object.kind === 'PersistentVolumeClaim') {
    const ofClass = `${object.storageClass}.storageclass.storage.k8s.io/`;
    usage.set(`${ofClass}persistentvolumeclaims`, 1);
    if (object.request)
      usage
        .set('requests.storage', object.request.value)
        .set(`${ofClass}requests.storage`, object.request.value);
  }
  return usage;
}

export function countOfKind(kind: ApiObject['kind']): Map<string, number> {
  const name = COUNTED[kind];
  return new Map(name ? [name, `count/${name}`].map((resource) => [resource, 1]) : []);
}

export function excessesOf({ hard = {}, used = {} }: ResourceQuota, usage: Amounts): Excess[] {
  return Object.entries(hard).flatMap(([resource, limit]) => {
    const amount = usage.get(resource) ?? 0;
    const taken = used[resource];
    if (amount === 0 || !exceeds((taken?.value ?? 0) + amount, limit.value)) return [];
    return [
      { resource, requested: formatAmount(resource, amount), used: taken?.text ?? '0', hard: limit.text },
    ];
  });
}

/** The resources that the quota obliges every container to state, and that one does not. */
export function unstatedResources({ hard = {} }: ResourceQuota, { containers = [] }: PodSpec): string[] {
  return Object.keys(hard).filter((name) => {
    const [, side, resource] = MUST_BE_STATED.exec(name) ?? [];
    return (
      resource !== undefined &&
      containers.some(
        (one) => one.limits && !(resource in (side === 'limits' ? one.limits : requestsOf(one))),
      )
    );
  });
}

/** A scope that the objects do not show, such as a priority class, is taken not to match. */
export function coversPod({ scopes = [] }: ResourceQuota, spec: PodSpec): boolean {
  const requests = podRequests(spec);
  const isBestEffort = !requests.has('cpu') && !requests.has('memory');
  return scopes.every(
    (scope) => scope === 'NotTerminating' || scope === (isBestEffort ? 'BestEffort' : 'NotBestEffort'),
  );
}
