import { unservedPortOf } from '../../../cluster/checks/called-ports';
import { joinParts, listOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import { brokenFor, evidenceOf } from '../../demand';
import type { Rule } from '../../rule';
import { ownerTitleOf } from '../../titles';

export const calledPortMissing: Rule = {
  id: 'called-port-missing',
  title: 'A program calls a port that its Service lacks',
  meaning:
    'A call fails, and the Service that the log names has no such port. Where the log names none, the name and the value of a variable tell, if the pod is down.',
  nextStep: "Correct the port in the caller's settings, or add it to the Service.",
  severity: 'error',
  sample: {
    'objects.yaml': `kind: List
items:
  - {kind: Service, metadata: {name: db, namespace: shop}, spec: {ports: [{port: 5432}]}}
  - {kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: web}]}, status: {phase: Running}}`,
    'pods/shop_web_c997/web/0.log': 'ERROR dial tcp db:5433: connect: connection refused\n'.repeat(3),
  },
  check: checking('Pod', (pod, cluster): Found | undefined => {
    const unserved = unservedPortOf(pod, cluster);
    if (!unserved) return undefined;
    const { port, service, variable, failure } = unserved;
    const entity = cluster.entityOf(pod);
    const calls = joinParts([
      `${ownerTitleOf(entity, cluster)} calls port ${port}`,
      variable && `(variable ${variable})`,
    ]);
    const offered = listOf((service.ports ?? []).map((one) => String(one.port)));
    return {
      title: `${calls}, but Service ${service.name} has port ${offered}`,
      reason: failure.complaint.reason,
      evidence: evidenceOf({ failures: [failure] }),
      breaks: brokenFor(entity, [failure]),
      advice: {
        text: calledPortMissing.nextStep,
        command: command`kubectl get services -n ${service.namespace}`,
      },
    };
  }),
};
