import { reconciledOf } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const reconcileFailed: Rule = {
  id: 'reconcile-failed',
  title: 'A controller cannot reconcile an object',
  meaning:
    'A controller built on controller-runtime returned an error for an object, and tries again with a growing wait. While other objects are still being created, that is usual.',
  nextStep: "Read the object's status and events, and mend what the error names.",
  sample:
    '{"level":"error","ts":"2025-03-14T09:00:00.000Z","msg":"Reconciler error","controller":"cart","controllerKind":"Cart","namespace":"shop","name":"main","error":"no backend is configured"}',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  expected: ['start-up', 'rollout', 'shutdown'],
  reads: {
    pattern: /^Reconciler error/,
    victim: reconciledOf,
    splitsBy: 'template',
    reason: ({ text }) => text.replace(/^Reconciler error: /, '').trim(),
  },
};
