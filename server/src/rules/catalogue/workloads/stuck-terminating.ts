import { formatDuration, MINUTE_MS } from '../../../text/time';
import { listOf } from '../../../text/phrases';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { firstFitting, titleOf } from '../../titles';

/** A pod's deletion time is already the end of its grace period. */
const PATIENCE_MS = 2 * MINUTE_MS;

export const stuckTerminating: Rule = {
  id: 'stuck-terminating',
  title: 'An object is stuck terminating',
  meaning:
    "It was deleted minutes ago and is still there: a finalizer has not been removed, or the pod's kubelet has not confirmed its end. Nothing of its name can be created meanwhile.",
  nextStep: 'Find out why the controller behind its finalizer, or its kubelet, has not let it go.',
  severity: 'warning',
  breaks: ['service'],
  follows: ['node readiness', 'kubelet', 'runtime'],
  sample: `kind: Namespace
metadata: {name: shop, deletionTimestamp: '2026-03-14T09:00:00Z'}
status:
  phase: Terminating
  conditions:
    - {type: NamespaceFinalizersRemaining, status: 'True', lastTransitionTime: '2026-03-14T09:10:00Z', message: 'Some content in the namespace has finalizers remaining'}`,
  check: checking(
    ['Pod', 'Namespace', 'PersistentVolumeClaim', 'PersistentVolume', 'Service', 'Other'],
    (known, cluster): Found | undefined => {
      const { deletedMs, finalizers = [], conditions = [], kind } = known.object;
      const lastedMs = cluster.endMs - cluster.timeOf(deletedMs);
      if (!(lastedMs >= PATIENCE_MS)) return undefined;
      const entity = cluster.entityOf(known);
      const lead = `${titleOf(entity)} has been terminating for ${formatDuration(lastedMs)}`;
      return {
        title: firstFitting(
          finalizers.length > 0 ? `${lead}, held by the finalizer ${listOf(finalizers)}` : lead,
          lead,
        ),
        reason:
          kind === 'Namespace' ? conditions.find(({ status }) => status === 'True')?.message : undefined,
        // A StatefulSet cannot replace its pod until the name is free.
        severity: cluster.ownerOf(entity)?.kind === 'StatefulSet' ? 'error' : 'warning',
        sinceMs: deletedMs,
        advice: {
          text: stuckTerminating.nextStep,
          command: command`kubectl get ${entity.kind.toLowerCase()} ${entity} -o yaml`,
        },
      };
    },
  ),
};
