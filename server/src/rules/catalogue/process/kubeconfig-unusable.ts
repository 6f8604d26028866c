import type { Rule } from '../../rule';

export const kubeconfigUnusable: Rule = {
  id: 'kubeconfig-unusable',
  title: 'The kubeconfig cannot be used',
  meaning:
    'The process has no credentials or address for the API server: its kubeconfig is missing or not valid.',
  nextStep:
    'Restore the file that the message names. A kubelet falls back on its bootstrap kubeconfig only when its own is missing or has expired.',
  sample:
    'F0314 09:00:00.000001       1 server.go:269] failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory',
  severity: 'error',
  follows: ['credentials'],
  reads: {
    pattern:
      /unable to load bootstrap kubeconfig|invalid kubeconfig: |no configuration has been provided|unable to load in-cluster configuration/,
    isPerContainer: true,
  },
};
