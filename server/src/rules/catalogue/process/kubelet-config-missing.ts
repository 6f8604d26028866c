import type { Rule } from '../../rule';

export const kubeletConfigMissing: Rule = {
  id: 'kubelet-config-missing',
  title: "The kubelet's configuration file is missing",
  meaning:
    'The kubelet exits until its configuration file exists. That is usual until "kubeadm init" or "kubeadm join" has written it.',
  nextStep: 'Run kubeadm on this node, or read why it failed before this step.',
  sample:
    'E0314 09:00:00.000001       1 run.go:72] "command failed" err="failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory"',
  severity: 'error',
  reads: {
    pattern: /^[Ff]ailed to load [Kk]ubelet config file.{0,600}no such file or directory/,
  },
};
