import { callsOf, failedCallsBy } from '../../../cluster/checks/calls';
import { blockBefore, policyAgainstDns } from '../../../cluster/checks/traffic';
import type { Cluster } from '../../../cluster/cluster';
import type { Known } from '../../../cluster/inventory/inventory';
import { fullNameOf } from '../../../facts/subject';
import type { NetworkPolicy } from '../../../objects/kinds/network-policy';
import type { Pod } from '../../../objects/kinds/pod';
import type { Service } from '../../../objects/kinds/service';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { brokenFor, evidenceOf, severityBy } from '../../demand';
import type { Rule } from '../../rule';
import { firstFitting, ownerNameOf, titleOf } from '../../titles';

export const trafficBlocked: Rule = {
  id: 'traffic-blocked',
  title: 'A NetworkPolicy cuts a caller off',
  meaning:
    "A policy isolates the pods behind a Service, or their caller, and no rule allows the connection or the caller's DNS queries.",
  background: 'Not every network add-on enforces policies, so it is an error only if a call fails.',
  nextStep: 'Add a rule that allows the connection, or remove the policy.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: NetworkPolicy, metadata: {name: deny-all, namespace: shop, uid: a1}, spec: {podSelector: {}, policyTypes: [Ingress]}}
  - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {selector: {app: cart}, ports: [{port: 7070}]}, status: {}}
  - {kind: Pod, metadata: {name: cart, namespace: shop, labels: {app: cart}}, status: {phase: Running}}`,
  check: checking(['Pod', 'Service'], (known, cluster) =>
    known.object.kind === 'Pod'
      ? fromDns(known as Known<Pod>, cluster)
      : fromService(known as Known<Service>, cluster),
  ),
};

function fromService(service: Known<Service>, cluster: Cluster): Found | undefined {
  const block = blockBefore(service, cluster);
  if (!block) return undefined;
  const { policy, direction, caller, port, demand } = block;
  const from = caller
    ? `${direction.toLowerCase()} from ${ownerNameOf(cluster.entityOf(caller), cluster)}`
    : 'all ingress';
  return {
    ...blockedBy(policy, `${from} to ${titleOf(cluster.entityOf(service))} on port ${port}`, cluster),
    severity: severityBy(demand, false),
    evidence: evidenceOf(demand),
  };
}

function fromDns(pod: Known<Pod>, cluster: Cluster): Found | undefined {
  const policy = policyAgainstDns(pod.object, cluster);
  if (!policy) return undefined;
  const entity = cluster.entityOf(pod);
  const failures = failedCallsBy(entity, cluster);
  if (failures.length === 0 && !callsOf(pod, cluster).some(({ callee }) => callee)) return undefined;
  return {
    ...blockedBy(
      policy,
      `egress from ${ownerNameOf(entity, cluster)} to DNS on port 53, so it resolves no names`,
      cluster,
    ),
    severity: failures.length > 0 ? 'error' : 'warning',
    evidence: evidenceOf({ failures }),
    breaks: brokenFor(entity, failures),
  };
}

function blockedBy({ namespace = '', name }: NetworkPolicy, what: string, { inventory }: Cluster): Found {
  const subject = { kind: 'NetworkPolicy', namespace, name };
  return {
    title: firstFitting(
      `NetworkPolicy ${fullNameOf(subject)} blocks ${what}`,
      `NetworkPolicy ${name} blocks ${what}`,
    ),
    subject,
    place: inventory.get('NetworkPolicy', namespace, name)?.place,
    advice: { text: trafficBlocked.nextStep, command: command`kubectl describe networkpolicy ${subject}` },
  };
}
