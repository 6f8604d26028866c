import { SECOND_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const requestsThrottled: Rule = {
  id: 'requests-throttled',
  title: 'The API server throttled requests',
  meaning:
    'At least 20 requests in a burst were answered with 429 Too Many Requests. Their priority level was full, or the server had too many in flight. The clients that are turned away need not be those that caused the load.',
  nextStep:
    'See who fills the level with "kube-klog stats --requests --by priority,client,status". Slow that client down, or give it a priority level of its own.',
  sample: '',
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
};
