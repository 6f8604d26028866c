import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const acmeRefused: Rule = {
  id: 'acme-refused',
  title: 'The ACME server refuses a request',
  meaning:
    'The certificate authority refused an account, an order or a challenge. A rate limit lasts for hours or days.',
  nextStep: 'Fix what the message names, and try changes against the staging server.',
  headline: ({ reason }) => ["The ACME server refuses cert-manager's request", reason],
  advice: () => 'kubectl describe orders,issuers,clusterissuers -A',
  sample:
    'E0314 09:00:00.000001       1 sync.go:210] "failed to create Order resource due to bad request, marking Order as failed" err="429 urn:ietf:params:acme:error:rateLimited: too many new orders recently"',
  severity: 'error',
  course: 'once',
  reads: {
    pattern: /urn:ietf:params:acme:error:|[Ff]ailed to (?:register|verify) (?:an )?ACME account/,
    subject: named('Reason', /acme:error:(\w+)/),
  },
};
