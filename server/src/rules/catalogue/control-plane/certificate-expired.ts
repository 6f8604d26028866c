import { etcdAccessIn } from '../../leads';
import type { Rule } from '../../rule';

export const certificateExpired: Rule = {
  id: 'certificate-expired',
  title: 'A certificate is not valid at this time',
  meaning:
    'A certificate has expired, or a clock is wrong and it is not valid yet. Connections that depend on it fail.',
  nextStep:
    "Compare the dates in the message with the clock, then renew the certificate or set the clock. A kubelet's own needs a new kubelet.conf, or a new join.",
  advice: () => 'kubeadm certs check-expiration',
  sample:
    'E0314 09:00:00.000001       1 authentication.go:73] "Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"',
  severity: 'error',
  breaks: ({ quotation }) => ['credentials', 'start', ...etcdAccessIn(quotation)],
  reads: {
    cause: /certificate (?:has|(?:in \S+ )?is) expired|tls: expired certificate/,
  },
};
