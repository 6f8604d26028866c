import { SECOND_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const slowRequest: Rule = {
  id: 'slow-request',
  title: 'Slow request',
  meaning:
    'An operation took longer than its trace threshold, which is 500 ms for most API requests. Nothing shows that storage held up other requests with it.',
  nextStep: 'Read the trace to see which step took the time.',
  sample: [
    'I0314 09:00:00.900000       1 trace.go:236] Trace[1]: "Get" url:/api/v1/nodes/n,user-agent:kubelet/v1.30.3 (14-Mar-2025 09:00:00.000) (total time: 900ms):',
    'Trace[1]: [900ms] [900ms] END',
  ].join('\n'),
  severity: 'info',
  retryMs: 10 * SECOND_MS,
};
