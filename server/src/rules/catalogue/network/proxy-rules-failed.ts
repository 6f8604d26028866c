import type { Rule } from '../../rule';

export const proxyRulesFailed: Rule = {
  id: 'proxy-rules-failed',
  title: 'kube-proxy cannot write its rules',
  meaning: 'Changes to Services and endpoints do not reach this node.',
  nextStep:
    "Check that the kernel has the modules for this proxy mode, and that the host and kube-proxy agree on iptables' legacy or nft backend.",
  sample:
    'E0314 09:00:00.000001       1 proxier.go:1511] "Failed to execute iptables-restore" err="exit status 2: Extension REJECT revision 0 not supported, missing kernel module?"',
  severity: 'error',
  comesInEpisodes: true,
  breaks: ['service proxy'],
  reads: {
    pattern:
      /^(?:Failed to (?:execute iptables-restore|ensure chain|sync (?:endpoint for )?service:|add IPVS service|make sure ip set)|nftables sync failed)|unable to create (?:\w+ )?proxier|can't use the IPVS proxier|iptables is not available on this host/,
  },
};
