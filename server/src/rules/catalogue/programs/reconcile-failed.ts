import { reconciledOf } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const reconcileFailed: Rule = {
  id: 'reconcile-failed',
  title: 'A controller cannot reconcile an object',
  meaning:
    'A controller built on controller-runtime returned an error for an object, and tries again with a growing wait. While other objects are still being created, that is usual.',
  nextStep: "Read the object's status and Events, and fix what the error names.",
  headline: ({ victim, victims }) =>
    `${victims.length > 1 ? `${victims.length} objects` : nameOf(victim, 'An object')} cannot be reconciled`,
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
