import type { Rule } from '../../rule';

export const schedulerStopped: Rule = {
  id: 'scheduler-stopped',
  title: 'The scheduler was told to stop',
  meaning:
    'A scheduler without leader election reports this as an error whenever its loop ends, which it does on a stop signal.',
  nextStep: 'Nothing, unless nobody meant to stop it.',
  headline: () => 'kube-scheduler was told to stop',
  sample: 'E0314 09:00:00.000001       1 run.go:74] "command failed" err="finished without leader elect"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /^command failed: finished without leader elect/,
  },
};
