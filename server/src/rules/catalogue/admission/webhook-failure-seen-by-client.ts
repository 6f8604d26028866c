import { named, workloadOf } from '../../../facts/subject';
import { GET_WEBHOOK_CONFIGURATIONS } from '../../command';
import type { Rule } from '../../rule';

export const webhookFailureSeenByClient: Rule = {
  id: 'webhook-failure-seen-by-client',
  title: 'A request was refused because a webhook failed',
  meaning:
    "The API server refused this process's request because a call to an admission webhook failed. The process may retry.",
  nextStep: "Open the API server's log for the whole incident, and check the webhook's pods.",
  advice: () => GET_WEBHOOK_CONFIGURATIONS,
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
