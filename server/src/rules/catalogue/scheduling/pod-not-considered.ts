import { eventsAbout, isNewborn, lacks, specOf } from '../../../cluster/checks/objects';
import { component } from '../../../cluster/entity';
import { conditionOf } from '../../../cluster/health/conditions';
import { listOf } from '../../../text/phrases';
import { checking } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { ownerTitleOf } from '../../titles';

export const podNotConsidered: Rule = {
  id: 'pod-not-considered',
  title: 'No scheduler has looked at a pod',
  meaning:
    'The pod has no node, and no scheduler has said why. It has a scheduling gate, it names a scheduler that does not run, or kube-scheduler is down.',
  nextStep: 'Check that kube-scheduler runs and holds its lease.',
  severity: 'warning',
  lasting: 'error',
  breaks: ['scheduling'],
  sample: `kind: Pod
metadata: {name: web, namespace: shop}
spec: {schedulerName: batch, containers: [{name: web}]}
status: {phase: Pending}`,
  check: checking('Pod', (pod, cluster) => {
    if (!lacks(pod, 'scheduling', cluster)) return undefined;
    const entity = cluster.entityOf(pod);
    const { schedulingGates = [], schedulerName = '' } = specOf(pod, cluster);
    const lead = `${ownerTitleOf(entity, cluster)} is not scheduled`;
    const sinceMs =
      pod.object.createdMs ?? (cluster.inventory.collectedMs ?? NaN) - (pod.object.ageMs ?? NaN);
    const scheduled = conditionOf(pod.object, 'PodScheduled');
    if (
      [scheduled?.reason, pod.object.summary?.status].includes('SchedulingGated') ||
      schedulingGates.length > 0
    ) {
      return {
        title: `${lead}: it waits for its scheduling gate ${listOf(schedulingGates)}`.trim(),
        advice: {
          text: 'Find out why the controller that set the gate has not removed it.',
          command: command`kubectl get pod ${entity} -o yaml`,
        },
        severity: 'warning',
        sinceMs,
      };
    }
    const showsConditions = pod.object.view === 'document' || pod.object.view === 'description';
    if (
      !showsConditions ||
      scheduled ||
      isNewborn(pod.object, cluster) ||
      eventsAbout(entity, cluster, 'FailedScheduling', 'Scheduled').length > 0
    )
      return undefined;
    if (schedulerName && schedulerName !== 'default-scheduler') {
      return {
        title: `${lead}: it names the scheduler ${schedulerName}, which has not looked at it`,
        advice: { text: 'Correct schedulerName, or start that scheduler.', command: 'kubectl get leases -A' },
        sinceMs,
      };
    }
    return {
      title: `${lead}: kube-scheduler has not looked at it, and may not be running`,
      advice: {
        text: podNotConsidered.nextStep,
        command: 'kubectl get lease kube-scheduler -n kube-system -o yaml',
      },
      follows: [component('kube-scheduler')],
      sinceMs,
    };
  }),
};
