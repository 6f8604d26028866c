import { complaintsOfCreation, lacksPods, refusalsIn } from '../../../cluster/checks/admission';
import { livePodsOf } from '../../../cluster/checks/objects';
import { component } from '../../../cluster/entity';
import { refusalOf } from '../../../cluster/health/states';
import { countOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { titleOf } from '../../titles';

const CONTROLLER_MANAGER = component('kube-controller-manager');

export const workloadLacksPods: Rule = {
  id: 'workload-lacks-pods',
  title: 'A workload has fewer pods than it wants',
  meaning: 'Its pods are not created: admission refuses them, or the controller manager is not running.',
  nextStep:
    'Read the Events of the workload and of its ReplicaSet. If there are none, check that kube-controller-manager runs.',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  breaks: ['service'],
  follows: ['admission', CONTROLLER_MANAGER],
  sample: `kind: Deployment
metadata: {name: web, namespace: shop}
spec: {replicas: 3}
status: {replicas: 1, readyReplicas: 1}`,
  check: checking(['Deployment', 'StatefulSet', 'DaemonSet'], (known, cluster): Found | undefined => {
    const { object } = known;
    const entity = cluster.entityOf(known);
    if (
      !lacksPods(known, cluster) ||
      refusalsIn(cluster).has(entity) ||
      (object.kind === 'Deployment' && object.isPaused)
    )
      return undefined;
    const pods = livePodsOf(entity, cluster);
    const [complaint] = complaintsOfCreation(known, cluster);
    const isRefused = !!complaint || !!refusalOf(object);
    // A StatefulSet creates its next pod only once the last is ready.
    if (
      !isRefused &&
      (pods.length >= (object.desired ?? 0) ||
        pods.some((pod) => cluster.healthOf(cluster.entityOf(pod)) !== 'well'))
    )
      return undefined;
    const has = `${titleOf(entity)} has ${object.current ?? pods.length} of ${countOf(object.desired ?? 0, 'pod')}`;
    if (object.isUnobserved && !isRefused)
      return {
        title: `${has}: kube-controller-manager has not acted on it, and may not be running`,
        subject: CONTROLLER_MANAGER,
        sinceMs: object.createdMs,
        advice: {
          text: 'Check that kube-controller-manager runs and holds its lease.',
          command: 'kubectl get lease kube-controller-manager -n kube-system -o yaml',
        },
      };
    return {
      title: isRefused ? `${has}: the API server refuses to create them` : has,
      reason: complaint?.message,
      sinceMs: object.createdMs,
      advice: {
        text: workloadLacksPods.nextStep,
        command: command`kubectl events -n ${entity.namespace} --types=Warning`,
      },
    };
  }),
};
