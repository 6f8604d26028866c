// The ports that a failing program calls, where no variable gives the whole address: its host may come from a Secret.
import type { Pod } from '../../objects/kinds/pod';
import type { Service } from '../../objects/kinds/service';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import type { Known } from '../inventory/inventory';
import { isMeshProxy } from '../kubernetes/network/ports';
import { MAX_COMPARED } from '../kubernetes/similar-names';
import { callsOf, failedCallsBy, type FailedCall } from './calls';
import { isLive } from './objects';
import { hasPort, mapsPorts } from './services';

export interface UnservedPort {
  readonly port: number;
  readonly service: Service;
  /** Where one holds the port. */
  readonly variable: string | undefined;
  readonly failure: FailedCall;
}

/** That of a peer, as in `MYSQL_PORT`, and not the program's own. */
const PEERS_PORT =
  /^(?!.*(?:SERVER|LISTEN|HTTPS?|GRPC|APP|METRICS|MANAGEMENT|HEALTH|ADMIN|DEBUG|JMX)_PORT$).+_PORT$/;

export function unservedPortOf(pod: Known<Pod>, cluster: Cluster): UnservedPort | undefined {
  const entity = cluster.entityOf(pod);
  const failures = failedCallsBy(entity, cluster);
  if (failures.length === 0) return undefined;
  const containers = (pod.object.spec.containers ?? []).filter((one) => !isMeshProxy(one));
  const variables = containers.flatMap(({ env = [] }) => env.filter(({ name }) => PEERS_PORT.test(name)));
  const stated = new Set(callsOf(pod, cluster).map(({ port }) => port));
  for (const failure of failures) {
    for (const target of failure.complaint.targets) {
      if (target.type !== 'address' || !target.port || stated.has(target.port)) continue;
      const { port } = target;
      const [service] = cluster
        .behind(target, entity.namespace)
        .flatMap((one) => cluster.objectOf(one, 'Service')?.object ?? []);
      if (service && isLive(service) && mapsPorts(service) && hasPort(service, port) === false) {
        return {
          port,
          service,
          failure,
          variable: variables.find(({ value }) => Number(value) === port)?.name,
        };
      }
    }
  }
  // A database driver often names nobody. Then only a pod that is down of it shows that the port matters.
  const failure = failures.find(({ complaint }) => complaint.targets.length === 0);
  if (!failure || cluster.healthOf(entity) !== 'unwell') return undefined;
  const own = new Set(containers.flatMap(({ ports = [] }) => ports.map(({ port }) => port)));
  for (const { name: variable, value } of variables) {
    const port = Number(value);
    const services =
      port > 0 && !own.has(port) && !stated.has(port) ? servicesNamedIn(variable, entity, cluster) : [];
    const service = services.find(mapsPorts);
    if (service && services.every((one) => hasPort(one, port) === false))
      return { port, service, variable, failure };
  }
  return undefined;
}

/** `orders-mysql`, for `MYSQL_PORT`. */
function servicesNamedIn(variable: string, { namespace = '' }: Entity, { inventory }: Cluster): Service[] {
  const word = variable.toLowerCase().split('_').at(-2) ?? '';
  return inventory
    .inNamespace('Service', namespace)
    .slice(0, MAX_COMPARED)
    .flatMap(({ object }) => (isLive(object) && object.name.split('-').includes(word) ? object : []));
}
