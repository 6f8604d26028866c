import { namespaced } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { nameOf } from '../../titles';

export const loadBalancerFailed: Rule = {
  id: 'load-balancer-failed',
  title: 'A Service gets no load balancer',
  meaning:
    'The cloud controller or MetalLB cannot set up a load balancer or find an address, so the Service stays pending.',
  nextStep: 'Fix what the message names: usually a subnet, a quota or an address pool.',
  headline: ({ victim, reason }) => [
    `${nameOf(victim, 'A Service')} gets no load balancer`,
    reason?.replace(/^.*(?:ensure|syncing) load balancer: /, ''),
  ],
  advice: ({ victim }) => command`kubectl describe service ${victim}`,
  sample:
    'I0314 09:00:00.000001       1 event.go:307] "Event occurred" object="shop/web" kind="Service" type="Warning" reason="SyncLoadBalancerFailed" message="Error syncing load balancer: failed to ensure load balancer: no subnet fits"',
  severity: 'warning',
  expected: ['rollout'],
  retryMs: 5 * MINUTE_MS,
  reads: {
    pattern: /failed to ensure load balancer: |AllocationFailed: Failed to allocate IP for /,
    victim: namespaced('Service', 'object', /error processing service (\S+) /),
  },
};
