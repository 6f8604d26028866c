import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const containerOutOfMemory: Rule = {
  id: 'container-out-of-memory',
  title: 'A container was killed for its memory',
  meaning:
    'The container passed its memory limit, and the kernel killed it. The kubelet logs this only for a container that is starting, or at high verbosity.',
  nextStep: "Raise the container's memory limit, or find what it leaks.",
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with RunContainerError: \\"unable to start container process: container init was OOM-killed (memory limit too low?): unknown\\"" pod="shop/web-0"',
  severity: 'error',
  breaks: ['running'],
  reads: {
    cause: /\bOOM-?[Kk]illed\b/,
    subject: podOf,
  },
};
