import type { Rule } from '../../rule';

export const podCidrMissing: Rule = {
  id: 'pod-cidr-missing',
  title: "The node's pod CIDR is missing or does not fit",
  meaning: 'The network add-on needs each node to have a pod CIDR inside its own network.',
  nextStep:
    "Run the controller manager with --allocate-node-cidrs and a --cluster-cidr that matches the add-on's. With kubeadm that is --pod-network-cidr.",
  advice: () => 'kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR',
  sample:
    'E0314 09:00:00.000001       1 main.go:359] Error registering network: failed to acquire lease: node "worker-1" pod cidr not assigned',
  severity: 'error',
  reads: {
    cause:
      /pod cidr not assigned|doesn't contain \S+ PodCIDR|is out the range of cluster cidr|already has an IP address different from/,
  },
};
