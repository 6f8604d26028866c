import { defineRule } from '../rule';

export const podMetricsUnavailable = defineRule({
  id: 'pod-metrics-unavailable',
  severity: 'warning',
  title: 'An autoscaler has no metrics',
  meaning:
    'A HorizontalPodAutoscaler could not get the metrics that it scales on, so it leaves the number of replicas as it is.',
  nextStep: 'Run "kubectl top pods". If that fails too, install or mend the metrics API.',
  sample:
    'E0314 09:00:00.000001       1 horizontal.go:270] failed to compute desired number of replicas based on listed metrics for Deployment/shop/web: unable to fetch metrics from resource metrics API',
  pattern: /failed to compute desired number of replicas/,
});
