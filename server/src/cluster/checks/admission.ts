// What admission has refused: the pods that a workload lacks, and the objects that a manifest asks for in vain.
import type { ApiObject } from '../../objects/kinds';
import type { PodSpec } from '../../objects/parts/pod-spec';
import { memoise } from '../../store/memoise';
import type { Place } from '../../store/table';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import { holds } from '../health/conditions';
import { refusalOf } from '../health/states';
import type { Known } from '../inventory/inventory';
import { breachByClaim, breachByPod, withDefaults } from '../kubernetes/admission/limit-range';
import { ENFORCED_LEVEL, violationsOf } from '../kubernetes/admission/pod-security';
import {
  countOfKind,
  coversPod,
  excessesOf,
  unstatedResources,
  usageOf,
  usageOfPod,
} from '../kubernetes/admission/quota';
import { refusalIn, type Refusal } from '../kubernetes/admission/refusal';
import type { Amounts } from '../kubernetes/resources';
import { eventsAbout, exists, isAbsent, isLive, specOf } from './objects';
import { claimNotFoundFor } from './placement';
import { missingServicesIn } from './services';

export interface Refused {
  readonly refusal: Refusal;
  /** The workload or the manifest that asks. */
  readonly known: Known;
  /** The workload whose pods are refused, or the object that is absent. */
  readonly victim: Entity;
  readonly isAbsent: boolean;
  /** The API server's own words, where they were kept. */
  readonly said: { readonly message: string; readonly place: Place } | undefined;
}

const POD_MAKERS = ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'Job'] as const;

/** It has fewer pods than it wants, ready or not. */
export function lacksPods(known: Known, cluster: Cluster): boolean {
  const { object } = known;
  if (!isLive(object)) return false;
  if (object.kind === 'Job') {
    const hasEnded = holds(object, 'Complete') || holds(object, 'Failed') || object.isSuspended;
    return (
      !hasEnded &&
      !object.active &&
      !object.succeeded &&
      !object.failed &&
      cluster.podsOf(cluster.entityOf(known)).length === 0
    );
  }
  if (!('desired' in object) || !object.desired) return false;
  const existing =
    object.current ?? (object.kind === 'Deployment' && !object.ready ? object.updated : undefined);
  return !!refusalOf(object) || (existing !== undefined && existing < object.desired);
}

export const refusalsIn = memoise((cluster: Cluster): ReadonlyMap<Entity, Refused> => {
  const { inventory } = cluster;
  const ofPods = POD_MAKERS.flatMap((kind): readonly Known[] => inventory.all(kind))
    .filter((known) => lacksPods(known, cluster))
    .map((known) => podRefusalOf(known, cluster));
  const ofManifests = [
    ...inventory.unapplied,
    ...inventory.all('PersistentVolumeClaim').filter((claim) => isSaidAbsent(claim, cluster)),
  ].map((known) =>
    refused(
      known,
      cluster.entityOf(known),
      admitObject(known.object, cluster.entityOf(known).namespace ?? '', cluster),
    ),
  );
  const ofServices = [...missingServicesIn(cluster)].map(([service, known]) =>
    refused(
      known,
      service,
      admitByQuota(countOfKind('Service'), undefined, service.namespace ?? '', cluster),
    ),
  );
  return new Map(
    [...ofPods, ...ofServices, ...ofManifests].flatMap((one) => (one ? [[one.victim, one]] : [])),
  );
});

function refused(known: Known, victim: Entity, refusal: Refusal | undefined): Refused | undefined {
  return refusal && { refusal, known, victim, isAbsent: true, said: undefined };
}

function isSaidAbsent(claim: Known, cluster: Cluster): boolean {
  const entity = cluster.entityOf(claim);
  const users = isLive(claim.object)
    ? []
    : cluster.edgesTo(entity).flatMap(({ from }) => cluster.objectOf(from, 'Pod') ?? []);
  return users.some((pod) => claimNotFoundFor(pod, cluster) === entity.name);
}

function podRefusalOf(known: Known, cluster: Cluster): Refused | undefined {
  const entity = cluster.entityOf(known);
  // A Deployment answers for its ReplicaSets.
  const owner = cluster.ownerOf(entity);
  const ownerObject = owner && cluster.objectOf(owner);
  if (ownerObject && lacksPods(ownerObject, cluster)) return undefined;
  const victim = cluster.workloadOf(entity);
  const [said] = complaintsOfCreation(known, cluster);
  const stated = said && refusalIn(said.message);
  const namespace = entity.namespace ?? '';
  const spec = specOf(known, cluster);
  // An old Event may name a refusal that has since been lifted.
  const isLifted =
    stated?.by === 'service account' &&
    exists({ kind: 'ServiceAccount', namespace, name: stated.name }, cluster);
  if (said && !isLifted) {
    return stated && { refusal: stated, known, victim, isAbsent: false, said };
  }
  const refusal = admitPod(spec, namespace, cluster);
  return refusal && { refusal, known, victim, isAbsent: false, said: undefined };
}

/** What its controller says of the pods that it could not create, the latest first. */
export function complaintsOfCreation(known: Known, cluster: Cluster): { message: string; place: Place }[] {
  const entity = cluster.entityOf(known);
  const sets = cluster.partsOf(entity).filter(({ kind }) => kind === 'ReplicaSet');
  const events = [entity, ...sets]
    .filter((one) => {
      const object = cluster.objectOf(one);
      return !object || one === entity || lacksPods(object, cluster);
    })
    .flatMap((one) => eventsAbout(one, cluster, 'FailedCreate', 'ReplicaSetCreateError'))
    .map(({ object, place }) => ({ message: object.message, place }));
  const failure = 'conditions' in known.object ? refusalOf(known.object) : undefined;
  return failure?.message ? [{ message: failure.message, place: known.place }, ...events] : events;
}

/** In the order in which the API server runs its plugins. */
function admitPod(written: PodSpec, namespace: string, cluster: Cluster): Refusal | undefined {
  const { inventory } = cluster;
  const ranges = inventory.inNamespace('LimitRange', namespace).map(({ object }) => object);
  const spec = withDefaults(
    written,
    ranges.flatMap(({ limits = [] }) => limits),
  );
  const account = spec.serviceAccount;
  if (account && isAbsent({ kind: 'ServiceAccount', namespace, name: account }, cluster)) {
    return { by: 'service account', name: account };
  }
  for (const { name, limits = [] } of ranges) {
    const breach = limits.map((limit) => breachByPod(limit, spec)).find(Boolean);
    if (breach) return { by: 'limit range', name, breach };
  }
  const level = inventory.get('Namespace', '', namespace)?.object.labels?.[ENFORCED_LEVEL] ?? '';
  const violations = violationsOf(level, spec);
  if (violations.length > 0) return { by: 'pod security', level, violations };
  for (const [kind, name] of [
    ['PriorityClass', spec.priorityClass],
    ['RuntimeClass', spec.runtimeClass],
  ] as const) {
    if (name && isAbsent({ kind, namespace: undefined, name }, cluster)) return { by: 'class', kind, name };
  }
  return admitByQuota(usageOfPod(spec), spec, namespace, cluster);
}

function admitObject(object: ApiObject, namespace: string, cluster: Cluster): Refusal | undefined {
  if (object.kind === 'Pod') return admitPod(object.spec, namespace, cluster);
  const bytes = object.kind === 'PersistentVolumeClaim' ? object.request?.value : undefined;
  for (const { object: range } of cluster.inventory.inNamespace('LimitRange', namespace)) {
    const breach = bytes && range.limits?.map((limit) => breachByClaim(limit, bytes)).find(Boolean);
    if (breach) return { by: 'limit range', name: range.name, breach };
  }
  return admitByQuota(usageOf(object), undefined, namespace, cluster);
}

function admitByQuota(
  usage: Amounts,
  spec: PodSpec | undefined,
  namespace: string,
  cluster: Cluster,
): Refusal | undefined {
  for (const { object: quota } of cluster.inventory.inNamespace('ResourceQuota', namespace)) {
    if (spec && !coversPod(quota, spec)) continue;
    const excesses = excessesOf(quota, usage);
    if (excesses.length > 0) return { by: 'quota', name: quota.name, excesses };
    const unstated = spec ? unstatedResources(quota, spec) : [];
    if (unstated.length > 0) return { by: 'quota', name: quota.name, unstated };
  }
  return undefined;
}
