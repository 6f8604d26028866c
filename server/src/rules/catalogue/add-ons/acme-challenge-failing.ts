import { named } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const acmeChallengeFailing: Rule = {
  id: 'acme-challenge-failing',
  title: "An ACME challenge fails cert-manager's own check",
  meaning:
    'cert-manager cannot see its challenge at the domain, so it does not ask for the certificate. A few failures while DNS or an Ingress catches up are usual.',
  nextStep:
    'Check from inside the cluster that the domain reaches the solver, or that its TXT record exists.',
  headline: ({ subject, reason }) => [
    `The ACME challenge${subject ? ` for ${subject.name}` : ''} fails cert-manager's own check`,
    reason?.replace(/^.*propagation check failed: /, ''),
  ],
  advice: () => 'kubectl describe challenges -A',
  sample:
    'E0314 09:00:00.000001       1 sync.go:190] "propagation check failed" err="wrong status code \'404\', expected \'200\'" dnsName="shop.example.com" type="HTTP-01"',
  severity: 'warning',
  lasting: 'error',
  expected: ['rollout'],
  retryMs: MINUTE_MS,
  breaks: ['certificate'],
  reads: {
    pattern: /propagation check failed/,
    subject: named('Domain', 'dnsName'),
  },
};
