import type { Rule } from '../../rule';

export const cloudAccessDenied: Rule = {
  id: 'cloud-access-denied',
  title: 'The cloud refuses these credentials',
  meaning: 'The controller has no cloud credentials, or they have expired or lack a permission.',
  nextStep:
    'Check the cloud role that its ServiceAccount or node has, and the permission that the message names.',
  headline: ({ who, reason }) => [`${who} is refused by the cloud`, reason],
  sample:
    'F0314 09:00:00.000001       1 main.go:84] Cloud provider could not be initialized: NoCredentialProviders: no valid providers in chain',
  severity: 'error',
  reads: {
    pattern:
      /AccessDenied|UnauthorizedOperation|NoCredentialProviders|WebIdentityErr|InvalidClientTokenId|ExpiredToken|AuthFailure|no EC2 IMDS role found|failed to refresh cached credentials|could not find default credentials|oauth2: cannot fetch token|googleapi: Error 403: Required|AADSTS\d|AuthorizationFailed|ManagedIdentityCredential|could not init cloud provider.{0,80}Authentication failed/,
    // The token service was not reached, so it refused nothing.
    unless: /WebIdentityErr[^]{0,400}dial tcp/,
  },
};
