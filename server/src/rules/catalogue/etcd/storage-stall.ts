import { SECOND_MS } from '../../../text/time';
import type { Rule } from '../../rule';

export const storageStall: Rule = {
  id: 'storage-stall',
  title: 'Storage stalled',
  meaning:
    'Several requests were slow at the same time, and at least one spent half of its time or more waiting on etcd. The API server cannot tell why etcd was slow. A controller that cannot renew its leader-election lease in time exits.',
  nextStep: 'Look in etcd\'s log at this time for "slow fdatasync" or a change of leader.',
  sample: [
    'I0314 09:00:00.900000       1 trace.go:236] Trace[1]: "Update" url:/api/v1/namespaces/a/configmaps/b,user-agent:Helm/3.16.2 (14-Mar-2025 09:00:00.000) (total time: 900ms):',
    'Trace[1]: ["GuaranteedUpdate etcd3" key:/configmaps/a/b 899ms (09:00:00.001)]',
    'Trace[1]: [900ms] [900ms] END',
    'I0314 09:00:00.900000       1 trace.go:236] Trace[2]: "Get" url:/api/v1/nodes/n,user-agent:kubelet/v1.30.3 (14-Mar-2025 09:00:00.000) (total time: 900ms):',
    'Trace[2]: [900ms] [900ms] END',
  ].join('\n'),
  severity: 'warning',
  retryMs: 10 * SECOND_MS,
  breaks: ['storage'],
  follows: ['fast etcd'],
};
