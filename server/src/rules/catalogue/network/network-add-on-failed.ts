import type { Rule } from '../../rule';

export const networkAddOnFailed: Rule = {
  id: 'network-add-on-failed',
  title: 'flannel cannot set up the node',
  meaning:
    'flannel exits, so new pods on this node get no network. "operation not supported" means that the kernel lacks the module for its backend, such as vxlan.',
  nextStep:
    'Load the kernel modules that it needs (vxlan, br_netfilter), and check its interface and net-conf.json.',
  sample: 'E0314 09:00:00.000001       1 main.go:335] Error registering network: operation not supported',
  severity: 'error',
  role: 'effect',
  reads: {
    pattern:
      /^(?:Error registering network|Failed to (?:create SubnetManager|find any valid interface|check br_netfilter))/,
  },
};
