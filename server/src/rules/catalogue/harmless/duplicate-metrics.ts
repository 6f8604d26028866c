import type { Rule } from '../../rule';

export const duplicateMetrics: Rule = {
  id: 'duplicate-metrics',
  title: 'A metric was registered twice',
  meaning: 'A metric was registered twice, and the second registration was refused.',
  background: 'Some Kubernetes releases do this harmlessly at start-up.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} registered a metric twice`,
  sample:
    'E0314 09:00:00.000001       1 prometheus.go:138] failed to register depth metric admission_quota_controller: duplicate metrics collector registration attempted',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /duplicate metrics collector registration/,
  },
};
