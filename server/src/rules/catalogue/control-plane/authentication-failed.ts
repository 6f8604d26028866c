import type { Rule } from '../../rule';

export const authenticationFailed: Rule = {
  id: 'authentication-failed',
  title: 'A request could not be authenticated',
  meaning:
    'A token or client certificate was not accepted. Tokens of pods that were just deleted are a common cause.',
  nextStep:
    'Read the reason in the message. If the credentials are old, find the client that holds them, and restart it or renew them.',
  sample:
    'E0314 09:00:00.000001       1 authentication.go:73] "Unable to authenticate the request" err="[invalid bearer token, service account token has been invalidated]"',
  severity: 'warning',
  expected: ['start-up'],
  breaks: ['API access'],
  follows: ['credentials'],
  reads: {
    pattern:
      /^Unable to authenticate the request|: Unauthorized$|has asked for the client to provide credentials/,
  },
};
