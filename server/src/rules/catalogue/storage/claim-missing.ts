import { exists, isAbsent, lacks } from '../../../cluster/checks/objects';
import { claimNotFoundFor } from '../../../cluster/checks/placement';
import { checking } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { ownerNameOf } from '../../titles';

export const claimMissing: Rule = {
  id: 'claim-missing',
  title: 'A claim does not exist',
  meaning: 'A pod mounts a PersistentVolumeClaim that is not in its namespace, so it gets no node.',
  nextStep: 'Create the claim, or correct claimName.',
  severity: 'error',
  breaks: ['scheduling'],
  sample: `kind: Pod
metadata: {name: db, namespace: shop}
spec: {containers: [{name: db}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status:
  phase: Pending
  conditions:
    - {type: PodScheduled, status: 'False', reason: Unschedulable, message: 'persistentvolumeclaim "data" not found'}`,
  check: checking('Pod', (pod, cluster) => {
    if (!lacks(pod, 'scheduling', cluster)) return undefined;
    const entity = cluster.entityOf(pod);
    const { namespace } = entity;
    const stated = claimNotFoundFor(pod, cluster);
    const claims = [stated, ...(pod.object.spec.volumes ?? []).map(({ claim }) => claim)].flatMap((name) =>
      name ? { kind: 'PersistentVolumeClaim', namespace, name } : [],
    );
    const claim = claims.find((one) =>
      one.name === stated ? !exists(one, cluster) : isAbsent(one, cluster),
    );
    if (!claim) return undefined;
    const quota = cluster.inventory
      .inNamespace('ResourceQuota', namespace ?? '')
      .find(({ object: { hard = {} } }) =>
        Object.keys(hard).some((resource) => /requests\.storage|persistentvolumeclaims/.test(resource)),
      );
    return {
      title: `Claim ${namespace}/${claim.name} does not exist, so ${ownerNameOf(entity, cluster)} cannot be scheduled`,
      detail:
        quota && `Quota ${quota.object.name} limits the storage of this namespace, and may have refused it.`,
      subject: claim,
      advice: {
        text: claimMissing.nextStep,
        command: command`kubectl get pvc,resourcequota -n ${namespace}`,
      },
      follows: [claim],
    };
  }),
};
