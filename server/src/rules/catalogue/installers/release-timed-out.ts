import { THE_CLUSTER } from '../../../cluster/entity';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const releaseTimedOut: Rule = {
  id: 'release-timed-out',
  title: 'Helm gave up waiting',
  meaning:
    "A hook or one of the release's workloads did not become ready in time. Helm does not say why: the cause is in the cluster.",
  nextStep: "Find the release's pods that are not ready, and read their Events.",
  withoutCluster:
    'Next time, keep "kubectl describe pods" and their logs, and leave out --atomic, which deletes them.',
  headline: ({ quotation }) => {
    const hook = capture(quotation, /\b((?:pre|post)-(?:install|upgrade))\b/);
    return `Helm timed out waiting for ${hook ? `a ${hook} hook` : 'the release to be ready'}`;
  },
  advice: () => 'kubectl get pods -A',
  sample: 'Error: INSTALLATION FAILED: failed post-install: timed out waiting for the condition',
  severity: 'error',
  course: 'once',
  follows: [THE_CLUSTER],
  reads: {
    pattern:
      /^(?:INSTALLATION|UPGRADE) FAILED: [^]{0,600}(?:timed out waiting for the condition|context deadline exceeded)/,
    unless: /webhook|https?:\/\//,
  },
};
