import { named } from '../../../facts/subject';
import { GET_WEBHOOK_CONFIGURATIONS } from '../../command';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const matchConditionFailed: Rule = {
  id: 'match-condition-failed',
  title: "A webhook's match condition cannot be evaluated",
  meaning:
    "A CEL expression in the webhook's matchConditions failed and its failurePolicy is Fail, so the request was refused without calling the webhook.",
  nextStep: 'Guard the expression, as with has(), for objects that lack the field.',
  headline: ({ subject, reason }) => [
    `${nameOf(subject, 'A webhook')} has a match condition that cannot be evaluated`,
    reason,
  ],
  advice: () => GET_WEBHOOK_CONFIGURATIONS,
  sample:
    'W0314 09:00:00.000001       1 webhook.go:235] Failed evaluating match conditions, failing closed policy.acme.test: expression \'object.metadata.labels.team == "a"\' resulted in error: no such key: team',
  severity: 'error',
  course: 'once',
  reads: {
    pattern: /^Failed evaluating match conditions, failing closed /,
    subject: named('Webhook', /failing closed ([^\s:]+)/),
  },
};
