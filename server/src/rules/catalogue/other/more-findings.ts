import { repeated } from '../../long-samples';
import type { Rule } from '../../rule';

export const moreFindings: Rule = {
  id: 'more-findings',
  title: 'More findings',
  meaning:
    'The log has more findings than a list keeps. The least severe are counted here, with the severity of the worst among them.',
  nextStep: 'Narrow the log by time or phase.',
  sample: () =>
    repeated(
      2001,
      'E',
      (index) => `kuberuntime_image.go:55] "Failed to pull image" err="not found" image="web:${index}"`,
    ),
  severity: 'info',
};
