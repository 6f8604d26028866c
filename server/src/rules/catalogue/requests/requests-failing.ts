import { SECOND_MS } from '../../../text/time';
import { requestsAnswered } from '../../long-samples';
import type { Rule } from '../../rule';

export const requestsFailing: Rule = {
  id: 'requests-failing',
  title: 'The API server failed requests',
  meaning:
    'At least 20 requests for objects in a burst were answered with a 5xx status, while the server was neither starting nor stopping. Health checks and discovery do not count.',
  nextStep: "Read the API server's errors at this time.",
  sample: () => requestsAnswered(20, 500),
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
  background:
    'A 500 often comes from etcd or a webhook, a 503 from an aggregated API, and a 504 from a timeout.',
};
