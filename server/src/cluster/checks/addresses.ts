// The addresses in a pod's environment against the Services that there are.
import type { Service } from '../../objects/kinds/service';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';
import type { Entity } from '../entity';
import { isLoopback } from '../kubernetes/network/ports';
import { nameMeantBy } from '../kubernetes/network/variables';
import { lettersOf, MAX_COMPARED, nameNearest } from '../kubernetes/similar-names';
import { MultiMap } from '../multi-map';
import { failedCallsNaming, failedCallsTo, type Call, type FailedCall } from './calls';
import { exists, isAbsent, isLive } from './objects';
import { hasPort, mapsPorts, missingServicesIn, namelessFailuresAround } from './services';

export interface WrongAddress {
  /** `elsewhere`: it names localhost, an IP address or another Service, where its calls fail. */
  readonly problem: 'no service' | 'port' | 'elsewhere';
  /** The Service that was probably meant. */
  readonly meant: Service | undefined;
  readonly failures: readonly FailedCall[];
}

const NO_SUCH_METHOD = /unimplemented|unknown service|does not implement/i;

export function wrongAddress(call: Call, cluster: Cluster): WrongAddress | undefined {
  const { callee, host, pod } = call;
  if (pod.object.spec.hostAliases?.[host] || (callee && missingServicesIn(cluster).has(callee)))
    return undefined;
  if (callee?.kind !== 'Service') return outsideServices(call, cluster);
  const service = exists(callee, cluster) ? cluster.objectOf(callee, 'Service')?.object : undefined;
  return service ? atService(call, callee, service, cluster) : withoutService(call, callee, cluster);
}

function atService(call: Call, callee: Entity, service: Service, cluster: Cluster): WrongAddress | undefined {
  const { port } = call;
  const meant = serviceNamedBy(call.variable, call, cluster) ?? service;
  if (mapsPorts(service) && port !== undefined && hasPort(service, port) === false) {
    const named = failedCallsTo(callee, cluster, port);
    return {
      problem: meant === service ? 'port' : 'elsewhere',
      meant,
      failures: named.length > 0 ? named : namelessFailures(call, cluster),
    };
  }
  const failures =
    meant === service
      ? []
      : namelessFailures(call, cluster).filter(({ complaint }) =>
          NO_SUCH_METHOD.test(complaint.reason + complaint.text),
        );
  return failures.length > 0 ? { problem: 'elsewhere', meant, failures } : undefined;
}

function withoutService(call: Call, callee: Entity, cluster: Cluster): WrongAddress | undefined {
  const named = failedCallsNaming(call.host, call.pod.object.namespace, cluster);
  const isMissing = isAbsent(callee, cluster);
  const meant = serviceNearest(call, cluster);
  const failures = named.length > 0 || !meant ? named : namelessFailures(call, cluster);
  // Where its namespace was not collected, only a failed lookup shows that the Service does not exist.
  const isWrong = isMissing
    ? meant || named.length > 0
    : meant && failures.some(({ complaint }) => complaint.failure === 'unresolved');
  return isWrong ? { problem: 'no service', meant, failures } : undefined;
}

/** Localhost, an IP address or a name outside the cluster is wrong only if calls fail and a Service is there for it. */
function outsideServices(call: Call, cluster: Cluster): WrongAddress | undefined {
  const { host, port, variable, callee, pod } = call;
  const meant =
    serviceNamedBy(variable, call, cluster) ??
    (host.includes('.') ? serviceNamedBy(host.split('.', 1)[0] ?? '', call, cluster) : undefined);
  if (!meant || callee) return undefined;
  const named = (isLoopback(host) ? ['localhost', '127.0.0.1', '[::1]'] : [host])
    .flatMap((one) => failedCallsNaming(one, pod.object.namespace, cluster))
    .filter(({ complaint }) =>
      complaint.targets.some((target) => target.type === 'address' && (target.port ?? port) === port),
    );
  const failures =
    named.length > 0 || hasPort(meant, port ?? 0) !== true ? named : namelessFailures(call, cluster);
  const isName = /[a-z]/.test(host) && !isLoopback(host);
  const isUnresolved = isName && failures.some(({ complaint }) => complaint.failure === 'unresolved');
  return failures.length > 0
    ? { problem: isUnresolved ? 'no service' : 'elsewhere', meant, failures }
    : undefined;
}

function namelessFailures({ pod }: Call, cluster: Cluster): FailedCall[] {
  return namelessFailuresAround(cluster.entityOf(pod), cluster);
}

/** In the caller's own namespace. */
function serviceNamedBy(word: string, { pod }: Call, cluster: Cluster): Service | undefined {
  return servicesByLetters(cluster).get(`${pod.object.namespace} ${lettersOf(nameMeantBy(word))}`)[0];
}

/** By the host's first label or by the variable's name, and else a namesake in another namespace. */
function serviceNearest(call: Call, cluster: Cluster): Service | undefined {
  const { host, variable, pod } = call;
  const label = host.split('.', 1)[0] ?? '';
  const exact =
    serviceNamedBy(label, call, cluster) ??
    serviceNamedBy(variable, call, cluster) ??
    servicesByLetters(cluster).get(lettersOf(label))[0];
  if (exact) return exact;
  const local = cluster.inventory
    .inNamespace('Service', pod.object.namespace ?? '')
    .slice(0, MAX_COMPARED)
    .flatMap(({ object }) => (isLive(object) ? object : []));
  const names = local.map(({ name }) => name);
  const nearest = nameNearest(label, names) ?? nameNearest(nameMeantBy(variable).replaceAll('_', '-'), names);
  return local.find(({ name }) => name === nearest);
}

/** Each under its letters, with its namespace and without. */
const servicesByLetters = memoise((cluster: Cluster) => {
  const index = new MultiMap<string, Service>();
  for (const { object } of cluster.inventory.all('Service')) {
    const letters = lettersOf(object.name);
    if (isLive(object)) for (const key of [letters, `${object.namespace} ${letters}`]) index.add(key, object);
  }
  return index;
});
