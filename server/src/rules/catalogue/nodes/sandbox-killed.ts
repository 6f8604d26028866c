import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const sandboxKilled: Rule = {
  id: 'sandbox-killed',
  title: "A pod's sandbox dies as it starts",
  meaning:
    "runc's first process was killed before it could report. Nearly always the pod's memory limit is far too low, as when 100m (a tenth of a byte) is written for 100Mi.",
  nextStep: "Check the pod's memory limits and their units.",
  headline: ({ pod, victim = pod }) =>
    `${nameOf(victim, 'A pod')} cannot start: its sandbox dies at once, as when its memory limit is too low`,
  advice: ({ pod }) => command`kubectl describe pod ${pod}`,
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="failed to create containerd task: runc create failed: unable to start container process: can\'t get final child\'s PID from pipe: EOF: unknown" pod="shop/web-0"',
  severity: 'error',
  expected: ['rollout'],
  breaks: ['sandbox'],
  reads: {
    pattern:
      /[Ss]and[Bb]ox.{0,800}(?:final child's (?:pid|PID) from pipe|read init-p: connection reset by peer)/,
    subject: podOf,
  },
};
