import { isLive, isNewborn } from '../../../cluster/checks/objects';
import { conditionOf, holds } from '../../../cluster/health/conditions';
import { listOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { ownerTitleOf } from '../../titles';

export const readinessGateUnmet: Rule = {
  id: 'readiness-gate-unmet',
  title: 'A readiness gate keeps a pod out of its Services',
  meaning:
    "The pod's containers are ready, but it also waits for a condition that a controller must set, such as that of a load balancer.",
  nextStep: 'Check that the controller which sets the condition runs, and read its log.',
  severity: 'warning',
  lasting: 'error',
  breaks: ['readiness'],
  sample: `kind: Pod
metadata: {name: web, namespace: shop}
spec: {readinessGates: [{conditionType: example.com/in-pool}], containers: [{name: web}]}
status: {phase: Running, conditions: [{type: ContainersReady, status: 'True'}, {type: Ready, status: 'False'}]}`,
  check: checking('Pod', (known, cluster): Found | undefined => {
    const { object: pod } = known;
    const unmet = (pod.readinessGates ?? []).filter((type) => !holds(pod, type));
    const [first] = unmet;
    if (!first || !isLive(pod) || !holds(pod, 'ContainersReady') || isNewborn(pod, cluster)) return undefined;
    const entity = cluster.entityOf(known);
    return {
      title: `${ownerTitleOf(entity, cluster)} is not ready: it waits for its readiness gate ${listOf(unmet, 1)}`,
      reason: conditionOf(pod, first)?.message,
      sinceMs: conditionOf(pod, 'ContainersReady')?.sinceMs ?? pod.startedMs,
      advice: { text: readinessGateUnmet.nextStep, command: command`kubectl describe pod ${entity}` },
    };
  }),
};
