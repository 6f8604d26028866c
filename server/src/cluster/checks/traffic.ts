// The connections that NetworkPolicies cut.
import type { NetworkPolicy } from '../../objects/kinds/network-policy';
import type { Pod } from '../../objects/kinds/pod';
import type { Service, ServicePort } from '../../objects/kinds/service';
import type { Cluster } from '../cluster';
import type { Known } from '../inventory/inventory';
import { blockingPolicy, type Destination, type Direction, type End } from '../kubernetes/network/policies';
import { portNumber } from '../kubernetes/network/ports';
import { failedCallsTo } from './calls';
import { isLive, livePodsOf } from './objects';
import { demandFor, type Demand } from './services';

export interface Block {
  readonly policy: NetworkPolicy;
  readonly direction: Direction;
  /** Undefined where nobody at all is let in. */
  readonly caller: Known<Pod> | undefined;
  readonly port: number;
  /** That of this caller alone. */
  readonly demand: Demand;
}

const DNS: Destination = { protocol: 'UDP', port: 53 };

/** The block that most suffers from. */
export function blockBefore(known: Known<Service>, cluster: Cluster): Block | undefined {
  if (cluster.inventory.all('NetworkPolicy').length === 0 || !isLive(known.object)) return undefined;
  const entity = cluster.entityOf(known);
  const [pod] = livePodsOf(entity, cluster);
  if (!pod || pod.object.spec.hostNetwork) return undefined;
  const server = pod.object;
  const { ports = [] } = known.object;
  const blocks = ports.flatMap((port): Block[] => {
    const destination = destinationOf(port, server);
    const through = demandFor(entity, cluster, port.port);
    // A policy also cuts off those who find the pod by other means than its Service.
    const all = {
      ...through,
      failures: [...through.failures, ...failedCallsTo(cluster.entityOf(pod), cluster, destination.port)],
    };
    const callers = new Set([
      ...all.failures.flatMap(({ caller }) => cluster.objectOf(caller, 'Pod') ?? []),
      ...all.calls.map(({ pod }) => pod),
    ]);
    for (const caller of callers) {
      const cut = cutBetween(caller.object, server, destination, cluster);
      if (!cut) continue;
      const demand = {
        calls: all.calls.filter(({ pod }) => pod === caller),
        routes: [],
        failures: all.failures.filter((one) => one.caller === cluster.entityOf(caller)),
      };
      return [{ ...cut, caller, port: port.port, demand }];
    }
    const policy = blockingPolicy(
      policiesOf(server, cluster),
      'Ingress',
      endOf(server, cluster),
      undefined,
      destination,
    );
    return policy ? [{ policy, direction: 'Ingress', caller: undefined, port: port.port, demand: all }] : [];
  });
  // A policy may well close one port of several, such as that of the metrics.
  return (
    blocks.find(({ demand }) => demand.failures.length > 0) ??
    blocks.find(({ caller }) => caller) ??
    (blocks.length === ports.length ? blocks[0] : undefined)
  );
}

/** Who answers is not asked, since that may be a cache on the node. */
export function policyAgainstDns(pod: Pod, cluster: Cluster): NetworkPolicy | undefined {
  return pod.spec.hostNetwork
    ? undefined
    : blockingPolicy(policiesOf(pod, cluster), 'Egress', endOf(pod, cluster), undefined, DNS);
}

function cutBetween(
  caller: Pod,
  server: Pod,
  destination: Destination,
  cluster: Cluster,
): Pick<Block, 'policy' | 'direction'> | undefined {
  if (caller === server || caller.spec.hostNetwork) return undefined;
  const [from, to] = [endOf(caller, cluster), endOf(server, cluster)];
  const inward = blockingPolicy(policiesOf(server, cluster), 'Ingress', to, from, destination);
  if (inward) return { policy: inward, direction: 'Ingress' };
  const outward = blockingPolicy(policiesOf(caller, cluster), 'Egress', from, to, destination);
  return outward && { policy: outward, direction: 'Egress' };
}

function destinationOf({ targetPort, protocol }: ServicePort, { spec }: Pod): Destination {
  const declared = (spec.containers ?? []).flatMap(({ ports = [] }) => ports);
  const port = portNumber(targetPort, declared);
  return { protocol, port, name: declared.find((one) => one.port === port)?.name };
}

function policiesOf({ namespace = '' }: Pod, { inventory }: Cluster): NetworkPolicy[] {
  return inventory
    .inNamespace('NetworkPolicy', namespace)
    .flatMap(({ object }) => (isLive(object) ? object : []));
}

function endOf({ namespace = '', labels, ip }: Pod, { inventory }: Cluster): End {
  return { namespace, labels, ip, namespaceLabels: inventory.get('Namespace', '', namespace)?.object.labels };
}
