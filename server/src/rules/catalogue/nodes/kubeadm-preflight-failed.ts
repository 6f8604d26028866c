import type { Rule } from '../../rule';

export const kubeadmPreflightFailed: Rule = {
  id: 'kubeadm-preflight-failed',
  title: "kubeadm's preflight checks failed",
  meaning:
    'kubeadm stopped before it changed anything, because the host or the join details did not pass its checks.',
  nextStep:
    'Mend each [ERROR] that the message lists. Ports in use and files that exist are left from an earlier attempt, which "kubeadm reset" clears.',
  sample: [
    'W0314 09:00:00.000001       1 validation.go:28] Cannot validate kubelet config - no validator is available',
    'error execution phase preflight: [preflight] Some fatal errors occurred:',
    '\t[ERROR Port-6443]: Port 6443 is in use',
  ].join('\n'),
  severity: 'error',
  reads: {
    pattern: /^(?:(?:error: )?error execution phase preflight: |\[preflight\] Some fatal errors)/,
    reason: ({ text }) => text.replace(/^.{0,60}Some fatal errors occurred: */, '').trim(),
  },
};
