import type { Rule } from '../../rule';

export const issuerNotReady: Rule = {
  id: 'issuer-not-ready',
  title: 'A cert-manager issuer is not ready',
  meaning: 'Certificates that name the issuer wait until it exists and is set up.',
  nextStep: "Read the issuer's Ready condition.",
  headline: ({ reason }) => ['A cert-manager issuer is not ready', reason],
  advice: () => 'kubectl describe issuers,clusterissuers -A',
  sample:
    'E0314 09:00:00.000001       1 controller.go:167] "re-queuing item due to error processing" err="ACME client for issuer not initialised/available" key="shop/web-1"',
  severity: 'warning',
  lasting: 'error',
  expected: ['rollout'],
  reads: {
    pattern:
      /ACME client for issuer not initiali|does not have a Ready status condition|error setting up issuer|issuer\.cert-manager\.io "[^"]+" not found/,
  },
};
