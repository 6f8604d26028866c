import { defineRule } from '../rule';

export const duplicateMetrics = defineRule({
  id: 'duplicate-metrics',
  severity: 'info',
  title: 'A metric was registered twice',
  meaning: 'Some releases register the same metric twice at start-up, which affects nothing else.',
  nextStep: 'Nothing.',
  sample:
    'E0314 09:00:00.000001       1 prometheus.go:138] failed to register depth metric admission_quota_controller: duplicate metrics collector registration attempted',
  pattern: /duplicate metrics collector registration/,
  isRoutine: true,
});
