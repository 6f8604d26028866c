import { component } from '../../../cluster/entity';
import { named } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const podNetworkFailed: Rule = {
  id: 'pod-network-failed',
  title: 'The network plugin fails',
  meaning:
    "The CNI plugin failed for a pod's sandbox, so the pod cannot start, or cannot be removed. The kubelet retries.",
  nextStep: "Read the log of the network add-on's pod on this node.",
  headline: ({ subject, node, quotation, reason }) => [
    `${subject ? `CNI plugin ${subject.name}` : 'The CNI plugin'}${onNode(node)} cannot ${quotation.includes('destroy network') ? 'remove' : 'set up'} a pod's network`,
    reason?.replace(/^.*(?:failed \((?:add|delete)\)|network for sandbox "\w*"): /, ''),
  ],
  advice: ({ node }) =>
    command`kubectl get pods -A -o wide --field-selector spec.nodeName=${node}` ??
    'kubectl get daemonsets -A',
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to setup network for sandbox \\"68f9\\": plugin type=\\"flannel\\" failed (add): open /run/flannel/subnet.env: no such file or directory" pod="shop/web-0"',
  severity: 'error',
  expected: ['start-up'],
  retryMs: MINUTE_MS,
  comesInEpisodes: true,
  breaks: ['sandbox'],
  follows: [component('network add-on')],
  reads: {
    pattern:
      /failed to (?:setup network for sandbox|set up sandbox container|create pod network sandbox)|error adding pod \S+ to CNI network|[nN]etworkPlugin cni failed to set up pod|failed to destroy network for sandbox/,
    subject: named('Plugin', /plugin type="([\w-]+)"/),
  },
};
