// The addresses in a pod's environment against the Services that there are.
import type { Service } from '../../objects/kinds/service';
import { memoise } from '../../store/memoise';
import type { Cluster } from '../cluster';
import { isLoopback } from '../kubernetes/network/ports';
import { nameMeantBy } from '../kubernetes/network/variables';
import { lettersOf, nameNearest } from '../kubernetes/similar-names';
import { MultiMap } from '../multi-map';
import { failedCallsNaming, failedCallsTo, failedCallsToNobody, type Call, type FailedCall } from './calls';
import { exists, isAbsent, isLive } from './objects';
import { hasPort, missingServicesIn } from './services';

export interface WrongAddress {
  /** `elsewhere`: it names something that is no Service, such as localhost, and that does not answer. */
  readonly problem: 'no service' | 'port' | 'elsewhere';
  /** The Service that was probably meant. */
  readonly meant: Service | undefined;
  readonly failures: readonly FailedCall[];
}

export function wrongAddress(call: Call, cluster: Cluster): WrongAddress | undefined {
  const { callee, host, port, pod } = call;
  const { namespace, spec } = pod.object;
  if (spec.hostAliases?.[host] || (callee && missingServicesIn(cluster).has(callee))) return undefined;
  const service = callee && exists(callee, cluster) ? cluster.objectOf(callee, 'Service')?.object : undefined;
  if (callee && service) {
    // A headless Service and an ExternalName give addresses, and leave the port to the caller.
    const mapsPorts = service.clusterIp !== 'None' && service.type !== 'ExternalName';
    const isWrong = mapsPorts && port !== undefined && hasPort(service, port) === false;
    return isWrong
      ? { problem: 'port', meant: service, failures: failedCallsTo(callee, cluster, port) }
      : undefined;
  }
  const namesPort = ({ complaint }: FailedCall): boolean =>
    complaint.targets.some((target) => target.type === 'address' && target.port === port);
  const named = isLoopback(host)
    ? ['localhost', '127.0.0.1', '[::1]']
        .flatMap((one) => failedCallsNaming(one, namespace, cluster))
        .filter(namesPort)
    : failedCallsNaming(host, namespace, cluster);
  const isUnresolved = ({ complaint }: FailedCall): boolean => complaint.failure === 'unresolved';
  const isService = callee?.kind === 'Service';
  const isMissing = isService && isAbsent(callee, cluster);
  const meant = isService || named.length > 0 ? serviceMeantBy(call, isService, cluster) : undefined;
  const nameless = meant && isService ? failedCallsToNobody(namespace, cluster).filter(isUnresolved) : [];
  const failures = named.length > 0 ? named : nameless;
  if (isMissing || (meant && failures.some(isUnresolved))) {
    return meant || failures.length > 0 ? { problem: 'no service', meant, failures } : undefined;
  }
  return meant && named.length > 0 ? { problem: 'elsewhere', meant, failures } : undefined;
}

/** By the host's first label or by the variable's name. Loose likeness counts only for a host that must be a Service. */
function serviceMeantBy(
  { host, variable, pod }: Call,
  mayBeLoose: boolean,
  cluster: Cluster,
): Service | undefined {
  const { namespace = '' } = pod.object;
  const wanted = [host.split('.', 1)[0] ?? '', nameMeantBy(variable).replaceAll('_', '-')];
  const namesakes = wanted.flatMap((name) => servicesByLetters(cluster).get(lettersOf(name)));
  const exact =
    namesakes.find((one) => one.namespace === namespace) ?? (mayBeLoose ? namesakes[0] : undefined);
  if (exact || !mayBeLoose) return exact;
  const local = new Map(
    cluster.inventory
      .inNamespace('Service', namespace)
      .filter(({ object }) => isLive(object))
      .map(({ object }) => [object.name, object]),
  );
  return local.get(wanted.map((name) => nameNearest(name, local.keys())).find(Boolean) ?? '');
}

const servicesByLetters = memoise((cluster: Cluster) => {
  const index = new MultiMap<string, Service>();
  for (const { object } of cluster.inventory.all('Service'))
    if (isLive(object)) index.add(lettersOf(object.name), object);
  return index;
});
