import { component } from '../../../cluster/entity';
import { named } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const cniPluginMissing: Rule = {
  id: 'cni-plugin-missing',
  title: 'A CNI plugin is not installed',
  meaning: "The node's CNI configuration names a program that is not in the runtime's plugin folder.",
  nextStep: 'Install the plugin, or remove the configuration that an earlier add-on left in /etc/cni/net.d.',
  headline: ({ subject, node }) => subject && `CNI plugin ${subject.name} is not installed${onNode(node)}`,
  advice: () => 'ls /opt/cni/bin /etc/cni/net.d',
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to setup network for sandbox \\"68f9\\": failed to find plugin \\"flannel\\" in path [/opt/cni/bin]" pod="shop/web-0"',
  severity: 'error',
  expected: ['start-up'],
  retryMs: MINUTE_MS,
  breaks: ['sandbox'],
  follows: [component('network add-on')],
  reads: {
    cause: /failed to find plugin "[^"]+" in path/,
    subject: named('Plugin', /failed to find plugin "([^"]+)/),
  },
};
