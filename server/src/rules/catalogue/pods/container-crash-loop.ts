import { component } from '../../../cluster/entity';
import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import { adviceOnFailure } from '../../failure-advice';
import type { Rule } from '../../rule';
import { theContainer } from '../../titles';

export const containerCrashLoop: Rule = {
  id: 'container-crash-loop',
  title: 'A container keeps crashing',
  meaning:
    "The container has exited repeatedly, and the kubelet waits longer before each restart. Why it exits is in the container's own log, and not in the kubelet's.",
  nextStep: "Read the log of the container's last attempt.",
  headline: (particulars) => `${theContainer(particulars)} keeps crashing`,
  advice: (particulars) => {
    const { pod, container } = particulars;
    const logs =
      command`kubectl logs ${pod} -c ${container} --previous` ?? command`kubectl logs ${pod} --previous`;
    const own = adviceOnFailure(particulars);
    return own ? { ...own, command: logs } : logs;
  },
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with CrashLoopBackOff: \\"back-off 10s\\"" pod="shop/web"',
  severity: 'error',
  role: 'effect',
  breaks: ['running'],
  follows: ({ entity }) =>
    entity.name.startsWith('kube-apiserver-')
      ? ['running', 'start', component('etcd')]
      : ['running', 'start'],
  reads: {
    pattern: /(?:with|Reason: {0,20}) CrashLoopBackOff|Back-off restarting failed container/,
    subject: podOf,
  },
};
