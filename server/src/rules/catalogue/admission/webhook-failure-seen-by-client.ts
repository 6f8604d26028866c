import { named, workloadOf } from '../../../facts/subject';
import { CAUSE_NAMES, causeOf, serviceOf } from '../../../facts/syntax/webhook';
import type { Rule } from '../../rule';
import { nameOf, titleOf } from '../../titles';
import { adviceOnWebhook } from '../../webhook-advice';

export const webhookFailureSeenByClient: Rule = {
  id: 'webhook-failure-seen-by-client',
  title: 'A request was refused because a webhook failed',
  meaning:
    "The API server refused this process's request because a call to an admission webhook failed. The process may retry.",
  nextStep: 'Check that the webhook has a ready pod, and that the API server can reach it.',
  headline({ subject, victim, quotation, cluster }) {
    const why = CAUSE_NAMES[causeOf(quotation)];
    if (!victim) return `${nameOf(subject, 'A webhook')} cannot be called, so requests are refused: ${why}`;
    return [
      `${titleOf(cluster.workloadOf(cluster.resolve(victim)))} cannot create its pods`,
      `webhook ${subject?.name} fails: ${why}`,
    ];
  },
  advice: ({ quotation }) => adviceOnWebhook(causeOf(quotation), serviceOf(quotation)),
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web" failed with Internal error occurred: failed calling webhook "policy.acme.test": failed to call webhook: Post "https://hook.acme.svc:443/admit?timeout=10s": dial tcp 10.96.0.7:443: connect: connection refused',
  severity: 'error',
  course: 'once',
  comesInEpisodes: true,
  breaks: ['admission'],
  follows: ({ subject }) => (subject ? [subject] : []),
  reads: {
    pattern: /failed calling (?:admission )?webhook "/,
    subject: named('Webhook', /failed calling (?:admission )?webhook "([^"]+)/),
    victim: workloadOf,
  },
};
