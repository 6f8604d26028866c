import type { Rule } from '../../rule';

export const kubeadmPhaseFailed: Rule = {
  id: 'kubeadm-phase-failed',
  title: 'kubeadm failed',
  meaning:
    "One of kubeadm's phases failed. If it was waiting for the kubelet or the control plane, the cause is in the kubelet's log and not in this one.",
  nextStep: "Read the kubelet's log on this node.",
  advice: () => 'journalctl -u kubelet',
  sample: [
    'W0314 09:00:00.000001       1 validation.go:28] Cannot validate kubelet config - no validator is available',
    "error execution phase wait-control-plane: couldn't initialize a Kubernetes cluster",
  ].join('\n'),
  severity: 'error',
  reads: {
    pattern: /^(?:error: )?error execution phase /,
  },
};
