import { specOf } from '../../../cluster/checks/objects';
import { formatAmount, podLimits } from '../../../cluster/kubernetes/resources';
import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { theContainer } from '../../titles';

/** runc's words for a limit under which it cannot even set the container up. */
const AT_START = 'container init';

export const containerOutOfMemory: Rule = {
  id: 'container-out-of-memory',
  title: 'A container was killed for its memory',
  meaning:
    'The container passed its memory limit, and the kernel killed it. The kubelet logs this only for a container that is starting, or at high verbosity.',
  nextStep: "Raise the container's memory limit, or find what it leaks.",
  headline(particulars) {
    const { pod, container, quotation, cluster } = particulars;
    if (!pod) return undefined;
    const known = cluster.objectOf(cluster.resolve(pod));
    const spec = known ? specOf(known, cluster) : {};
    const own = spec.containers?.filter(({ name }) => name === (container ?? name));
    const bytes = podLimits({ containers: own }).get('memory');
    const limit = bytes ? `its memory limit of ${formatAmount('memory', bytes)}` : 'its memory limit';
    const owner = theContainer(particulars);
    if (quotation.includes(AT_START))
      return `${owner} cannot start: ${limit} is too low, and it is OOM-killed at once`;
    const hasNoLimit = !bytes && !!own?.length && own.every(({ limits }) => limits);
    const why = hasNoLimit ? 'it has no limit, and its node ran out of memory' : `it passed ${limit}`;
    return `${owner} was OOM-killed: ${why}`;
  },
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with RunContainerError: \\"unable to start container process: container init was OOM-killed (memory limit too low?): unknown\\"" pod="shop/web-0"',
  severity: 'error',
  breaks: ({ quotation }) => (quotation.text.includes(AT_START) ? ['start'] : ['running']),
  reads: {
    cause: /\bOOM-?[Kk]illed\b/,
    subject: podOf,
  },
};
