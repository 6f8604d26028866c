import type { Rule } from '../../rule';

export const addressesExhausted: Rule = {
  id: 'addresses-exhausted',
  title: 'An address range is used up',
  meaning: 'No pod address, node CIDR, Service address or node port is left in its range.',
  nextStep:
    'Free addresses or enlarge the range. On one node, look for leases of dead pods under /var/lib/cni/networks.',
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to setup network for sandbox \\"68f9\\": plugin type=\\"bridge\\" failed (add): no IP addresses available in range set: 10.244.1.1-10.244.1.254" pod="shop/web-0"',
  severity: 'error',
  breaks: ['sandbox'],
  reads: {
    cause:
      /no IP addresses available|failed to assign an IP address to container|no remaining CIDRs left|: range is full/,
  },
};
