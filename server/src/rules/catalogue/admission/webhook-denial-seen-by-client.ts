import { named, workloadOf } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const webhookDenialSeenByClient: Rule = {
  id: 'webhook-denial-seen-by-client',
  title: "A webhook denied a client's request",
  meaning: 'An admission webhook worked and said no to a request from this process.',
  nextStep: 'Change the object as the reason asks, or change the policy.',
  headline: ({ subject, victim, who, reason }) => [
    `${nameOf(victim, who)} is refused by webhook ${subject?.name}`,
    reason?.replace(/^.*denied the request: /, ''),
  ],
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web" failed with admission webhook "policy.acme.test" denied the request: label owner is missing',
  severity: 'warning',
  course: 'once',
  comesInEpisodes: true,
  breaks: ['admission'],
  follows: ['consent'],
  reads: {
    pattern: /admission webhook "[^"]{1,255}" denied the request/,
    subject: named('Webhook', /admission webhook "([^"]+)/),
    victim: workloadOf,
  },
};
