import { SECOND_MS } from '../../../text/time';
import { requestsAnswered } from '../../long-samples';
import type { Rule } from '../../rule';

export const clientFlood: Rule = {
  id: 'client-flood',
  title: 'A client floods the API server',
  meaning:
    "One client asked for the same things again and again, and made at least a quarter of all requests: 300 lists at 5 a second, or 1,000 requests of any kind at 20 a second for half a minute. The cluster's own components must make 50 lists a second for two minutes.",
  nextStep:
    'Find the client with "kube-klog stats --requests --by client,clientIP", and make it watch instead of polling.',
  sample: () => requestsAnswered(300, 200),
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
  background: 'A FlowSchema with a low priority keeps it from starving others.',
};
