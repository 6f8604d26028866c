// Where a Service sends a call that no pod of its own will take, though its selector and its ports are right.
import { group } from 'd3-array';
import type { Service } from '../../objects/kinds/service';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import type { Known } from '../inventory/inventory';
import { portMismatch } from '../kubernetes/network/ports';
import { failedCallsNaming, failedCallsTo } from './calls';
import { isAbsent, isLive, livePodsOf } from './objects';
import { offerOf } from './probing';
import { demandFor, hasEndpoints, isNeeded, type Demand } from './services';

export type DeadEnd = { readonly demand: Demand } & (
  | { readonly problem: 'no selector' }
  /** Calls to the host that an ExternalName stands for fail. */
  | { readonly problem: 'alias'; readonly isUnresolved: boolean }
  /** `internalTrafficPolicy: Local`, and none of its pods on a caller's node. */
  | { readonly problem: 'not local'; readonly caller: Entity; readonly node: Entity }
  /** It also selects a workload that does not serve its port. */
  | { readonly problem: 'stranger'; readonly stranger: Entity; readonly port: number }
);

export function deadEndOf(known: Known<Service>, cluster: Cluster): DeadEnd | undefined {
  const { object: service } = known;
  if (!isLive(service)) return undefined;
  const entity = cluster.entityOf(known);
  if (service.externalName) return failingAlias(entity, service.externalName, cluster);
  if (service.selector && Object.keys(service.selector).length === 0)
    return withoutEndpoints(entity, service, cluster);
  return (
    (service.internalTrafficPolicy === 'Local' ? callerOutOfReach(entity, cluster) : undefined) ??
    strangerBehind(entity, service, cluster)
  );
}

function failingAlias(service: Entity, host: string, cluster: Cluster): DeadEnd | undefined {
  const failures = [
    ...failedCallsTo(service, cluster),
    ...failedCallsNaming(host, service.namespace, cluster),
  ];
  if (failures.length === 0) return undefined;
  return {
    problem: 'alias',
    isUnresolved: failures.some(({ complaint }) => complaint.failure === 'unresolved'),
    demand: { calls: [], routes: [], failures },
  };
}

/** Its endpoints are then kept by hand or by an operator, as Endpoints or as slices. */
function withoutEndpoints(entity: Entity, service: Service, cluster: Cluster): DeadEnd | undefined {
  const isEmpty =
    hasEndpoints(service, cluster) === false || isAbsent({ ...entity, kind: 'Endpoints' }, cluster);
  if (!isEmpty || servedBySlices(cluster).has(`${entity.namespace} ${entity.name}`)) return undefined;
  const demand = demandFor(entity, cluster);
  return isNeeded(demand) ? { problem: 'no selector', demand } : undefined;
}

function callerOutOfReach(service: Entity, cluster: Cluster): DeadEnd | undefined {
  const nodes = new Set(livePodsOf(service, cluster).map((pod) => cluster.nodeOf(cluster.entityOf(pod))));
  if (nodes.size === 0 || nodes.has(undefined)) return undefined;
  const { calls, failures } = demandFor(service, cluster);
  for (const caller of [
    ...failures.map((one) => one.caller),
    ...calls.map(({ pod }) => cluster.entityOf(pod)),
  ]) {
    const node = cluster.nodeOf(caller);
    if (!node || nodes.has(node)) continue;
    const demand = { calls: [], routes: [], failures: failures.filter((one) => one.caller === caller) };
    return { problem: 'not local', caller, node, demand };
  }
  return undefined;
}

/** A pod that lacks a named target port is left out of the endpoints, so only a number can mislead. */
function strangerBehind(
  entity: Entity,
  { ports = [], clusterIp }: Service,
  cluster: Cluster,
): DeadEnd | undefined {
  const byWorkload = group(livePodsOf(entity, cluster), (pod) => cluster.workloadOf(cluster.entityOf(pod)));
  if (byWorkload.size < 2 || clusterIp === 'None') return undefined;
  const offers = [...byWorkload].flatMap(([workload, pods]) => {
    const pod = pods.find((one) => cluster.healthOf(cluster.entityOf(one)) === 'well');
    return pod ? { workload, offer: offerOf(pod, cluster) } : [];
  });
  for (const port of ports) {
    const tried = offers.map(({ workload, offer }) => ({ workload, mismatch: portMismatch(port, offer) }));
    const stranger = tried.find(({ mismatch }) => mismatch?.problem === 'number')?.workload;
    if (!stranger || tried.every(({ mismatch }) => mismatch)) continue;
    const demand = demandFor(entity, cluster, port.port);
    if (isNeeded(demand)) return { problem: 'stranger', stranger, port: Number(port.targetPort), demand };
  }
  return undefined;
}

const servedBySlices = memoise(
  ({ inventory }: Cluster) =>
    new Set(
      inventory
        .all('EndpointSlice')
        .flatMap(({ object }) => (object.addresses?.length ? `${object.namespace} ${object.service}` : [])),
    ),
);
