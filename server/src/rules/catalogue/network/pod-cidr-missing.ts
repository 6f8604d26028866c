import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const podCidrMissing: Rule = {
  id: 'pod-cidr-missing',
  title: "The node's pod CIDR is missing or does not fit",
  meaning: 'The network add-on needs each node to have a pod CIDR inside its own network.',
  nextStep: "Give the cluster a pod CIDR that matches the add-on's, as with kubeadm's --pod-network-cidr.",
  headline: ({ node, reason }) => [`${theNode(node)} has no pod CIDR that fits the network add-on`, reason],
  advice: () => 'kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR',
  sample:
    'E0314 09:00:00.000001       1 main.go:359] Error registering network: failed to acquire lease: node "worker-1" pod cidr not assigned',
  severity: 'error',
  breaks: ['sandbox'],
  reads: {
    cause:
      /pod cidr not assigned|doesn't contain \S+ PodCIDR|is out the range of cluster cidr|already has an IP address different from/,
  },
};
