import { SECOND_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const clientFlood: Rule = {
  id: 'client-flood',
  title: 'A client floods the API server',
  meaning:
    "One client asked for the same things again and again, and made at least a quarter of all requests: 300 lists at 5 a second, or 1,000 requests of any kind at 20 a second for half a minute. The cluster's own components must make 50 lists a second for two minutes.",
  nextStep:
    'Find where the client runs with "kube-klog stats --requests --by client,srcIP". Make it watch instead of polling, lower its rate, or give it a FlowSchema with a low priority.',
  // The least that gives it is 300 records.
  sample: '',
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
};
