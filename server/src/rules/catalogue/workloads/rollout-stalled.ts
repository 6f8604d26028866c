import { isLive } from '../../../cluster/checks/objects';
import { conditionOf } from '../../../cluster/health/conditions';
import { checking, type Found } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { titleOf } from '../../titles';

export const rolloutStalled: Rule = {
  id: 'rollout-stalled',
  title: 'A rollout does not finish',
  meaning:
    'The Deployment is paused with pods left to update, or its new pods were not ready within progressDeadlineSeconds.',
  nextStep: 'See why its new pods are not ready, or undo the rollout.',
  severity: 'error',
  role: 'effect',
  sample: `kind: Deployment
metadata: {name: web, namespace: shop}
spec: {replicas: 1}
status:
  replicas: 2
  conditions: [{type: Progressing, status: 'False', reason: ProgressDeadlineExceeded}]`,
  check: checking('Deployment', (known, cluster): Found | undefined => {
    const { desired = 0, current = 0, updated = 0, available = 0, isPaused } = known.object;
    const entity = cluster.entityOf(known);
    const progress = conditionOf(known.object, 'Progressing');
    const isDone = updated >= desired && available >= desired && current <= desired;
    if (!isLive(known.object) || isDone) return undefined;
    if ((isPaused || progress?.reason === 'DeploymentPaused') && updated < desired) {
      return {
        title: `${titleOf(entity)} is paused, with ${updated} of ${desired} replicas up to date`,
        severity: available === 0 ? 'error' : 'warning',
        breaks: available === 0 ? ['service'] : [],
        advice: { text: 'Resume it.', command: command`kubectl rollout resume deployment ${entity}` },
      };
    }
    if (progress?.reason !== 'ProgressDeadlineExceeded') return undefined;
    return {
      title: `${titleOf(entity)} did not finish its rollout within its progress deadline`,
      reason: progress.message,
      sinceMs: progress.sinceMs,
      follows: [entity],
      advice: { text: rolloutStalled.nextStep, command: command`kubectl describe deployment ${entity}` },
    };
  }),
};
