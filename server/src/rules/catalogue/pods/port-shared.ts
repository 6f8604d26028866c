import { lacks } from '../../../cluster/checks/objects';
import { containerIn } from '../../../cluster/entity';
import { sharedPort } from '../../../cluster/kubernetes/network/ports';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { ownerNameOf } from '../../titles';

export const portShared: Rule = {
  id: 'port-shared',
  title: 'Two containers of a pod want one port',
  meaning:
    "A pod's containers share its network, so the one that binds the port second finds it already in use, and dies.",
  nextStep: 'Give one of the two containers another port.',
  severity: 'error',
  breaks: ['running'],
  sample: `kind: Pod
metadata: {name: web, namespace: shop}
spec: {containers: [{name: proxy, ports: [{containerPort: 80}]}, {name: web, ports: [{containerPort: 80}]}]}
status:
  containerStatuses:
    - {name: proxy, ready: true, state: {running: {}}}
    - {name: web, restartCount: 4, state: {waiting: {reason: CrashLoopBackOff}}}`,
  check: checking('Pod', (pod, cluster): Found | undefined => {
    const shared = lacks(pod, 'running', cluster) ? sharedPort(pod.object.spec.containers ?? []) : undefined;
    if (!shared) return undefined;
    const entity = cluster.entityOf(pod);
    const isDying = (name: string): boolean =>
      cluster.stateOf(cluster.resolve(containerIn(entity, name)), 'running')?.isMet === false;
    const [loser, holder] = [
      shared.containers.find(isDying),
      shared.containers.find((name) => !isDying(name)),
    ];
    if (!loser || !holder) return undefined;
    const victim = cluster.resolve(containerIn(entity, loser));
    const error = cluster.outputsOf(victim).findLast(({ lastError }) => lastError?.isAtEnd)?.lastError;
    if (error && error.failure !== 'address-in-use') return undefined;
    return {
      title: `Container ${loser} of ${ownerNameOf(entity, cluster)} wants port ${shared.port}, which is already in use by container ${holder}`,
      reason: error?.reason,
      victim,
      advice: { text: portShared.nextStep, command: command`kubectl describe pod ${entity}` },
    };
  }),
};
