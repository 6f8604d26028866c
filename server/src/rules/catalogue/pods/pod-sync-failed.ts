import { stepsUpTo } from '../../../facts/needs';
import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const podSyncFailed: Rule = {
  id: 'pod-sync-failed',
  title: 'A pod could not be synced',
  meaning: 'The kubelet could not bring a pod to the state that its spec asks for, and will try again.',
  nextStep: "Read the pod's events.",
  headline: ({ pod, subject = pod, reason }) => [`${nameOf(subject, 'A pod')} cannot be brought up`, reason],
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with PostStartHookError: \\"hook exited with 1\\"" pod="shop/web-0"',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  breaks: ['start'],
  follows: ['running', ...stepsUpTo('start'), 'runtime'],
  reads: {
    pattern:
      /^(?:Error syncing pod|RunPodSandbox from runtime service failed|Failed to create sandbox for pod|CreatePodSandbox for pod |(?:FailedCreatePodSandBox: )?Failed (?:to )?create pod sandbox|Failed(?:PostStartHook|Sync|CreatePodContainer): )/,
    subject: podOf,
  },
};
