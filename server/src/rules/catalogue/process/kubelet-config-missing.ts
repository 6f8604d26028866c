import type { Rule } from '../../rule';
import { capture, onNode } from '../../titles';

export const kubeletConfigMissing: Rule = {
  id: 'kubelet-config-missing',
  title: "The kubelet's configuration file is missing",
  meaning:
    'The kubelet exits until its configuration file exists. That is usual until "kubeadm init" or "kubeadm join" has written it.',
  nextStep: 'Run kubeadm on this node, or read why it failed before this step.',
  headline: ({ node, quotation }) =>
    `The kubelet${onNode(node)} cannot start: ${capture(quotation, /open (\S+): no such file/) ?? 'its configuration file'} does not exist`,
  sample:
    'E0314 09:00:00.000001       1 run.go:72] "command failed" err="failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory"',
  severity: 'error',
  breaks: ['kubelet'],
  reads: {
    pattern: /^[Ff]ailed to load [Kk]ubelet config file.{0,600}no such file or directory/,
  },
};
