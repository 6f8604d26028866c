import { deadEndOf, type DeadEnd } from '../../../cluster/checks/dead-ends';
import type { Cluster } from '../../../cluster/cluster';
import { formatSelector, selectorOf } from '../../../cluster/kubernetes/selectors';
import type { Service } from '../../../objects/kinds/service';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { evidenceOf, severityBy } from '../../demand';
import type { Rule } from '../../rule';
import { ownerNameOf, titleOf } from '../../titles';

const REMEDIES: Readonly<Record<DeadEnd['problem'], string>> = {
  'no selector': 'Give the Service a selector, or find out why whatever keeps its endpoints has added none.',
  alias: "Correct the Service's externalName, or check that host.",
  'not local': 'Set internalTrafficPolicy to Cluster, or run one of its pods on every node.',
  stranger: 'Narrow the selector to labels that only its own pods have.',
};

export const serviceDeadEnd: Rule = {
  id: 'service-dead-end',
  title: 'A Service sends calls where nothing takes them',
  meaning:
    'It has neither a selector nor endpoints, is an alias of a host that fails, keeps calls on a node that has none of its pods, or also selects pods that do not serve its port.',
  background: 'It gets a finding only if something calls it, and is an error only if a call fails.',
  nextStep: 'Correct the Service.',
  severity: 'error',
  breaks: ['service'],
  sample: `kind: List
items:
  - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {ports: [{port: 80}]}, status: {}}
  - {kind: Endpoints, metadata: {name: cart, namespace: shop}}
  - {kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: web, env: [{name: CART_URL, value: 'http://cart'}]}]}, status: {phase: Running}}`,
  check: checking('Service', (known, cluster): Found | undefined => {
    const deadEnd = deadEndOf(known, cluster);
    if (!deadEnd) return undefined;
    const entity = cluster.entityOf(known);
    const { externalName: host, namespace } = known.object;
    return {
      title: `${titleOf(entity)} ${wordsFor(deadEnd, known.object, cluster)}`,
      severity: severityBy(deadEnd.demand, false),
      evidence: evidenceOf(deadEnd.demand),
      // An operator takes away the endpoints of pods that fail, and an alias may name another Service.
      follows: [
        ...(host ? cluster.behind({ type: 'address', host }, namespace) : []),
        ...(deadEnd.problem === 'no selector' ? [{ kind: 'Workload', namespace, name: entity.name }] : []),
      ],
      advice: { text: REMEDIES[deadEnd.problem], command: command`kubectl describe service ${entity}` },
    };
  }),
};

function wordsFor(deadEnd: DeadEnd, { externalName, selector = {} }: Service, cluster: Cluster): string {
  switch (deadEnd.problem) {
    case 'no selector':
      return 'has no selector, and no endpoints';
    case 'alias':
      return `is an ExternalName for ${externalName}, which ${deadEnd.isUnresolved ? 'does not resolve' : 'does not answer'}`;
    case 'not local':
      return `has internalTrafficPolicy Local, and no pod on node ${deadEnd.node.name}, where ${ownerNameOf(deadEnd.caller, cluster)} calls it`;
    case 'stranger':
      return `also selects the pods of ${deadEnd.stranger.name}, which do not serve port ${deadEnd.port}: its selector is ${formatSelector(selectorOf(selector))}`;
  }
}
