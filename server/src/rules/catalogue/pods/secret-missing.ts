import { makersOf } from '../../../cluster/checks/references';
import { namespaced } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { adviceOnReference, checkingReferences, headlineOfReference } from '../../references';
import type { Rule } from '../../rule';

export const secretMissing: Rule = {
  id: 'secret-missing',
  title: 'A Secret or its key is missing',
  meaning:
    'A pod or a controller waits for a Secret that does not exist, or lacks the key that it names. During an install that can pass by itself.',
  nextStep: "Create it in the pod's namespace, or find out why the job or operator that makes it has not.",
  advice: adviceOnReference,
  sample:
    'E0314 09:00:00.000001       1 secret.go:189] Couldn\'t get secret shop/web-tls: secret "web-tls" not found',
  severity: 'warning',
  lasting: 'error',
  expected: ['rollout'],
  retryMs: 2 * MINUTE_MS,
  breaks: ['start'],
  follows: ({ subject, entity }, cluster) =>
    subject
      ? makersOf({ ...subject, namespace: subject.namespace ?? entity.namespace }, cluster).filter(
          (one) => one !== cluster.workloadOf(entity),
        )
      : [],
  reads: {
    cause: /\bsecrets? "[^"]+" not found|ouldn't find key \S+ in Secret |references non-existent secret key/,
    subject: namespaced(
      'Secret',
      /(?:get secret|in Secret) ([\w.-]+\/[\w.-]+)/,
      /secrets? "([^"]+)" not found/,
    ),
  },
  headline: headlineOfReference,
  check: checkingReferences('Secret'),
};
