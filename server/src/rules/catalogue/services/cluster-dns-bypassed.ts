import { callsOf, failedCallsBy, failedCallsNaming } from '../../../cluster/checks/calls';
import { exists, specOf } from '../../../cluster/checks/objects';
import { namelessFailuresAround } from '../../../cluster/checks/services';
import type { Cluster } from '../../../cluster/cluster';
import type { PodSpec } from '../../../objects/parts/pod-spec';
import { listOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { brokenFor, evidenceOf } from '../../demand';
import type { Rule } from '../../rule';
import { ownerTitleOf } from '../../titles';

export const clusterDnsBypassed: Rule = {
  id: 'cluster-dns-bypassed',
  title: "A pod's DNS settings miss the cluster's Services",
  meaning:
    'The pod calls a Service by name, and its dnsPolicy, dnsConfig or hostAliases send that name somewhere other than the cluster DNS.',
  nextStep:
    'Set dnsPolicy to ClusterFirst, or to ClusterFirstWithHostNet with hostNetwork, and drop what overrides the name.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {ports: [{port: 80}]}, status: {}}
  - {kind: Pod, metadata: {name: web, namespace: shop}, spec: {dnsPolicy: Default, containers: [{name: web, env: [{name: CART_URL, value: 'http://cart'}]}]}, status: {phase: Running}}`,
  check: checking('Pod', (pod, cluster): Found | undefined => {
    const entity = cluster.entityOf(pod);
    const own = failedCallsBy(entity, cluster);
    const hosts = [
      ...own.flatMap(({ complaint }) =>
        complaint.targets.flatMap((target) => (target.type === 'address' ? target.host : [])),
      ),
      ...callsOf(pod, cluster).map(({ host }) => host),
    ].filter((host) => isNameOfService(host, entity.namespace, cluster));
    if (hosts.length === 0) return undefined;
    const spec = specOf(pod, cluster);
    const [host, setting] =
      hosts.map((one) => [one, settingAgainst(one, spec, cluster)] as const).find(([, found]) => found) ?? [];
    if (!host || !setting) return undefined;
    const passedOn = hosts
      .flatMap((one) => failedCallsNaming(one, entity.namespace, cluster))
      .filter(({ complaint }) => complaint.failure === 'unresolved');
    const failures = [...own, ...passedOn, ...namelessFailuresAround(entity, cluster)];
    return {
      title: `${ownerTitleOf(entity, cluster)} looks Service ${host} up outside the cluster DNS: ${setting}`,
      severity: failures.length > 0 ? 'error' : 'warning',
      evidence: evidenceOf({ failures }),
      breaks: brokenFor(entity, failures),
      advice: {
        text: spec.hostAliases?.[host] ? 'Remove that name from hostAliases.' : clusterDnsBypassed.nextStep,
        command: command`kubectl exec ${entity} -- cat /etc/resolv.conf /etc/hosts`,
      },
    };
  }),
};

function isNameOfService(host: string, namespace: string | undefined, cluster: Cluster): boolean {
  return (
    /^[a-z]/.test(host) &&
    cluster
      .behind({ type: 'address', host }, namespace)
      .some((one) => one.kind === 'Service' && exists(one, cluster))
  );
}

function settingAgainst(
  host: string,
  { dnsPolicy, dnsConfig, hostNetwork, hostAliases }: PodSpec,
  cluster: Cluster,
): string | undefined {
  const alias = hostAliases?.[host];
  if (alias)
    return cluster.behind({ type: 'address', host: alias }, undefined).length > 0
      ? undefined
      : `its hostAliases point that name at ${alias}`;
  if (dnsPolicy === 'Default') return 'its dnsPolicy is Default';
  if (hostNetwork && (dnsPolicy === 'ClusterFirst' || dnsPolicy === ''))
    return 'with hostNetwork its dnsPolicy must be ClusterFirstWithHostNet';
  const { nameservers = [], searches = [], options = {} } = dnsConfig ?? {};
  const isShort = !host.includes('.svc.');
  if (dnsPolicy !== 'None')
    return isShort && options.ndots === '0' ? 'its dnsConfig sets ndots to 0' : undefined;
  // A cache on the node has a link-local address.
  const isOwn = nameservers.some(
    (ip) => ip.startsWith('169.254.') || cluster.behind({ type: 'address', host: ip }, undefined).length > 0,
  );
  if (!isOwn) return `its dnsPolicy is None, with name server ${listOf(nameservers)}`;
  return isShort && !searches.some((domain) => domain.includes('svc.'))
    ? 'its dnsPolicy is None, without the search domains'
    : undefined;
}
