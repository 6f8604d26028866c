import type { Rule } from '../../rule';

export const authenticationFailed: Rule = {
  id: 'authentication-failed',
  title: 'A request could not be authenticated',
  meaning:
    'A token or client certificate was not accepted. Tokens of pods that were just deleted are a common cause.',
  nextStep: 'Find the client with the old credentials, and restart it or renew them.',
  headline: ({ who, quotation, reason }) =>
    quotation.startsWith('Unable to authenticate')
      ? [
          `${who} rejects a client's credentials`,
          reason?.replace(/^Unable to authenticate the request(?: due to an error)?: /, ''),
        ]
      : `${who} has credentials that the API server rejects`,
  sample:
    'E0314 09:00:00.000001       1 authentication.go:73] "Unable to authenticate the request" err="[invalid bearer token, service account token has been invalidated]"',
  severity: 'warning',
  expected: ['start-up'],
  breaks: ['API access'],
  follows: ['credentials'],
  reads: {
    pattern:
      /^Unable to authenticate the request|(?::|failed with) Unauthorized$|You must be logged in to the server|has asked for the client to provide credentials/,
  },
};
