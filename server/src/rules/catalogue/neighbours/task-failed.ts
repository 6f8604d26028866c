import type { Cluster } from '../../../cluster/cluster';
import { THE_CLUSTER } from '../../../cluster/entity';
import type { Subject } from '../../../facts/subject';
import type { TaskTarget } from '../../../objects/kinds/task';
import { formatDuration } from '../../../text/time';
import { checking } from '../../check';
import type { Rule } from '../../rule';

export const taskFailed: Rule = {
  id: 'task-failed',
  title: 'The job stopped at a task',
  meaning:
    'A task of the CI job failed, and the job went no further. A task that waits for the cluster fails when something in the cluster does.',
  nextStep: "Read the task's output, and the findings from the time when it ran.",
  sample:
    '2025-03-14 09:00:00.000001 | instance | TASK [web : Deploy Helm chart] ***\n2025-03-14 09:05:00.000001 | instance | fatal: [instance]: FAILED! => {"msg":"context deadline exceeded"}',
  severity: 'error',
  role: 'effect',
  course: 'final',
  check: checking('Task', ({ object: { name, startMs, endMs, failure } }, cluster) => {
    if (!failure) return undefined;
    const { reason, origin, waitsFor } = failure;
    const after = endMs >= startMs ? ` after ${formatDuration(endMs - startMs)}` : '';
    return {
      title: `Task "${name}" failed${after}`,
      reason,
      sinceMs: endMs,
      isHistory: true,
      follows:
        origin === 'own'
          ? []
          : [...waitsFor.flatMap((target) => awaited(target, cluster)), 'storage', 'API server', THE_CLUSTER],
    };
  }),
};

function awaited({ kind, namespace, name }: TaskTarget, cluster: Cluster): readonly Subject[] {
  if (name === undefined)
    return cluster.ofKind(kind).filter((one) => one.namespace === (namespace ?? one.namespace));
  return [
    cluster.find({ kind, namespace, name }) ?? { kind, namespace, name },
    { kind: 'HelmRelease', namespace, name },
  ];
}
