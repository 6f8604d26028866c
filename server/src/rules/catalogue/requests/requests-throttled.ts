import { SECOND_MS } from '../../../text/time';
import { requestsAnswered } from '../../long-samples';
import type { Rule } from '../../rule';

export const requestsThrottled: Rule = {
  id: 'requests-throttled',
  title: 'The API server throttled requests',
  meaning:
    'At least 20 requests in a burst were answered with 429 Too Many Requests. Their priority level was full, or the server had too many in flight. The clients that are turned away need not be those that caused the load.',
  nextStep:
    'Find the client that fills the priority level with "kube-klog stats --requests --by priority,client", and slow it down.',
  sample: () => requestsAnswered(20, 429),
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
};
