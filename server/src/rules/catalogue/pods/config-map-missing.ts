import { namespaced } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { adviceOnReference, checkingReferences, headlineOfReference } from '../../references';
import type { Rule } from '../../rule';

export const configMapMissing: Rule = {
  id: 'config-map-missing',
  title: 'A ConfigMap or its key is missing',
  meaning:
    'A pod waits for a ConfigMap that does not exist, or lacks the key that it names. During an install that can pass by itself.',
  nextStep: "Create it in the pod's namespace, or correct the reference.",
  advice: adviceOnReference,
  sample:
    'E0314 09:00:00.000001       1 pod_workers.go:1300] "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"web\\" with CreateContainerConfigError: \\"configmap \\\\\\"web-settings\\\\\\" not found\\"" pod="shop/web-0"',
  severity: 'warning',
  lasting: 'error',
  expected: ['rollout'],
  retryMs: 2 * MINUTE_MS,
  breaks: ['start'],
  reads: {
    cause:
      /\bconfigmap "[^"]+" not found|ouldn't find key \S+ in ConfigMap |references non-existent config key/,
    subject: namespaced(
      'ConfigMap',
      /(?:get configMap|in ConfigMap) ([\w.-]+\/[\w.-]+)/,
      /configmap "([^"]+)" not found/,
    ),
  },
  headline: headlineOfReference,
  check: checkingReferences('ConfigMap'),
};
