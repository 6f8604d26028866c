import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const nodeStatusNotPosted: Rule = {
  id: 'node-status-not-posted',
  title: "A kubelet cannot post its node's status",
  meaning: 'Every attempt in a row failed. The errors before this one say why.',
  nextStep: "Read the kubelet's errors just before this.",
  headline: ({ node }) => `The kubelet${onNode(node)} cannot post its node's status`,
  sample:
    'E0314 09:00:00.000001       1 kubelet_node_status.go:535] "Unable to update node status" err="update node status exceeds retry count"',
  severity: 'warning',
  role: 'effect',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  follows: ['API access', 'credentials', 'registration', 'storage'],
  reads: {
    pattern: /^Unable to update node status: /,
  },
};
