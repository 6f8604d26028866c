import type { Rule } from '../../rule';

export const webhookDenied: Rule = {
  id: 'webhook-denied',
  title: 'A webhook denied a request',
  meaning:
    'A validating webhook denied the request, or does not support the dry run that it asked for. Denials by mutating webhooks are not logged here.',
  nextStep: 'Change the object as the reason asks, or change the policy.',
  sample:
    'W0314 09:00:00.000001       1 dispatcher.go:225] rejected by webhook "policy.acme.test": &errors.StatusError{ErrStatus:v1.Status{Status:"Failure", Message:"admission webhook \\"policy.acme.test\\" denied the request: label owner is missing", Code:403}}',
  severity: 'warning',
  course: 'once',
  comesInEpisodes: true,
  breaks: ['consent'],
};
