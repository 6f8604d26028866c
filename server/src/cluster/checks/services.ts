// What stands behind a Service, and who needs it.
import { greatest } from 'd3-array';
import type { Service } from '../../objects/kinds/service';
import type { Labels, PortReference } from '../../objects/parts/common';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';
import { isWorkload, type Entity } from '../entity';
import type { Known } from '../inventory/inventory';
import { MAX_COMPARED, nameNearest } from '../kubernetes/similar-names';
import {
  calleeNamed,
  callsTo,
  failedCallsTo,
  namelessFailuresBy,
  namelessFailuresOfCallers,
  type Call,
  type FailedCall,
} from './calls';
import { exists, isAbsent, isLive, livePodsOf, templatesOf } from './objects';

/** What would suffer if the Service, or one of its ports, did not work. */
export interface Demand {
  readonly calls: readonly Call[];
  /** Ingresses, webhooks and aggregated APIs. */
  readonly routes: readonly Entity[];
  /** Calls that name it, or else nameless ones by a pod that has its address. */
  readonly failures: readonly FailedCall[];
}

export function demandFor(service: Entity, cluster: Cluster, port?: number): Demand {
  const calls = callsTo(service, cluster).filter(
    (call) => port === undefined || (call.port ?? port) === port,
  );
  const named = failedCallsTo(service, cluster, port);
  return {
    calls,
    routes: cluster.edgesTo(service).flatMap(({ from, relation }) => (relation === 'routes to' ? from : [])),
    failures:
      named.length > 0
        ? named
        : calls.flatMap(({ pod }) => namelessFailuresBy(cluster.entityOf(pod), cluster)),
  };
}

/** Failed calls that name nobody, by a pod or by those that call it, which often pass its errors on. */
export function namelessFailuresAround(pod: Entity, cluster: Cluster): FailedCall[] {
  const services = cluster.edgesTo(pod).flatMap(({ from, relation }) => (relation === 'selects' ? from : []));
  return [
    ...namelessFailuresBy(pod, cluster),
    ...services.flatMap((service) => namelessFailuresOfCallers(service, cluster).slice(0, 1)),
  ];
}

export function isNeeded({ calls, routes, failures }: Demand): boolean {
  return calls.length + routes.length + failures.length > 0;
}

/** The pods and workloads whose labels meet its selector. */
export function selectedBy(service: Entity, cluster: Cluster): Entity[] {
  return cluster
    .edgesFrom(service)
    .flatMap(({ to, relation, basis }) => (relation === 'selects' && basis === 'stated' ? to : []));
}

export function servicesBefore(workload: Entity, cluster: Cluster): Entity[] {
  const selecting = [workload, ...cluster.podsOf(workload).slice(0, 1)].flatMap((one) =>
    cluster.edgesTo(one),
  );
  return [...new Set(selecting.flatMap(({ from, relation }) => (relation === 'selects' ? from : [])))];
}

/** Undefined where no view shows its endpoints. */
export function hasEndpoints(
  { namespace = '', name, ports = [] }: Service,
  { inventory }: Cluster,
): boolean | undefined {
  const addresses = inventory.get('Endpoints', namespace, name)?.object.addresses;
  if (addresses) return addresses.length > 0;
  return ports.some(({ endpoints }) => endpoints)
    ? ports.some(({ endpoints }) => endpoints?.length)
    : undefined;
}

/** A headless Service and an ExternalName give addresses, and leave the port to the caller. */
export function mapsPorts({ clusterIp, type }: Service): boolean {
  return clusterIp !== 'None' && type !== 'ExternalName';
}

export function hasPort({ ports }: Service, wanted: PortReference): boolean | undefined {
  const isUnknown = typeof wanted === 'string' && ports?.some(({ name }) => name === undefined);
  return isUnknown ? undefined : ports?.some(({ name, port }) => port === wanted || name === wanted);
}

export function labelsOfPods(workload: Entity, cluster: Cluster): Labels | undefined {
  return livePodsOf(workload, cluster)[0]?.object.labels ?? templatesOf(workload, cluster)[0]?.labels;
}

function workloadNamed({ namespace, name }: Entity, cluster: Cluster): Entity | undefined {
  const workload = cluster.find({ kind: 'Workload', namespace, name });
  return workload?.name === name && cluster.objectOf(workload)?.object.kind !== 'Job' ? workload : undefined;
}

/** The workload that a Service which selects nothing is meant for: its namesake, or one without a Service whose labels or name come near. */
export function workloadMeantBy(known: Known<Service>, cluster: Cluster): Entity | undefined {
  const service = cluster.entityOf(known);
  const { namespace, name } = service;
  const namesake = workloadNamed(service, cluster);
  if (namesake) return namesake;
  const isUnserved = (workload: Entity): boolean =>
    servicesBefore(workload, cluster).every((one) => one === service) &&
    livePodsOf(workload, cluster).length > 0;
  const selector = Object.entries(known.object.selector ?? {});
  const partly = selector
    .map(([key, value]) => cluster.behind({ type: 'pods', labels: { [key]: value } }, namespace))
    .filter(({ length }) => length > 0);
  const fewest = greatest(partly, ({ length }) => -length) ?? [];
  const [only, another] = new Set(fewest.slice(0, MAX_COMPARED).map((one) => cluster.workloadOf(one)));
  if (only && !another && isUnserved(only)) return only;
  const names = cluster.inventory
    .inNamespace('Deployment', namespace ?? '')
    .slice(0, MAX_COMPARED)
    .flatMap(({ object }) => (isLive(object) ? object.name : []));
  const nearest = [name, ...selector.map(([, value]) => value)]
    .map((wanted) => nameNearest(wanted, names))
    .find(Boolean);
  const near = nearest ? cluster.find({ kind: 'Deployment', namespace, name: nearest }) : undefined;
  return near && isWorkload(near) && isUnserved(near) ? near : undefined;
}

/**
 * The Services that do not exist though they are rightly called, each with what shows that: its manifest, or a
 * workload that has its name and no other Service.
 */
export const missingServicesIn = memoise((cluster: Cluster): ReadonlyMap<Entity, Known> => {
  const { inventory } = cluster;
  const ofWorkloads = [...inventory.all('Deployment'), ...inventory.all('StatefulSet')].flatMap((known) => {
    const workload = cluster.entityOf(known);
    const service = calleeNamed(
      { kind: 'Service', namespace: workload.namespace, name: workload.name },
      cluster,
    );
    const isMissing =
      service &&
      isAbsent(service, cluster) &&
      isNeeded(demandFor(service, cluster)) &&
      !servicesBefore(workload, cluster).some((one) => exists(one, cluster));
    return isMissing ? [[service, known] as const] : [];
  });
  const ofManifests = inventory.unapplied.flatMap((known) =>
    known.object.kind === 'Service' ? [[cluster.entityOf(known), known] as const] : [],
  );
  return new Map<Entity, Known>([...ofWorkloads, ...ofManifests]);
});

/** What keeps an Ingress, a webhook or an aggregated API from its Service: `does not exist`, or `has no port 443`. */
export function lackOfBackend(
  {
    namespace,
    name,
    port,
  }: { readonly namespace: string; readonly name: string; readonly port?: PortReference },
  cluster: Cluster,
): string | undefined {
  if (isAbsent({ kind: 'Service', namespace, name }, cluster)) return 'does not exist';
  const service = cluster.inventory.get('Service', namespace, name)?.object;
  const lacksPort =
    service && service.type !== 'ExternalName' && port !== undefined && hasPort(service, port) === false;
  return lacksPort ? `has no port ${port}` : undefined;
}

/** Its namesake has no Service, while the workload that it selects has one of its own name. */
export function workloadPassedOver(service: Entity, cluster: Cluster): Entity | undefined {
  const namesake = workloadNamed(service, cluster);
  const [selected] = selectedBy(service, cluster);
  const other = selected && cluster.workloadOf(selected);
  if (!namesake || !other || other === namesake || livePodsOf(namesake, cluster).length === 0)
    return undefined;
  const hasOwn = servicesBefore(other, cluster).some(({ name }) => name === other.name);
  return hasOwn && servicesBefore(namesake, cluster).length === 0 ? namesake : undefined;
}
