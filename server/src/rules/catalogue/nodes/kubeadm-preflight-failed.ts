import type { Rule } from '../../rule';

export const kubeadmPreflightFailed: Rule = {
  id: 'kubeadm-preflight-failed',
  title: "kubeadm's preflight checks failed",
  meaning:
    'kubeadm stopped before it changed anything, because the host or the join details did not pass its checks.',
  nextStep: 'Fix each [ERROR] that the message lists.',
  headline: ({ reason }) => {
    const [first, ...others] = reason?.split(/ ?\[ERROR [^\]]*\]: /).filter(Boolean) ?? [];
    return [
      `kubeadm failed ${others.length > 0 ? `${others.length + 1} preflight checks` : 'a preflight check'}`,
      first,
    ];
  },
  advice: ({ quotation }) =>
    /ERROR (?:Port-|FileAvailable|DirAvailable)/.test(quotation)
      ? {
          text: 'If an earlier attempt left these ports and files, clear it with "kubeadm reset", which deletes its data.',
        }
      : undefined,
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
