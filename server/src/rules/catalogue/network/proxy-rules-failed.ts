import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const proxyRulesFailed: Rule = {
  id: 'proxy-rules-failed',
  title: 'kube-proxy cannot write its rules',
  meaning: 'Changes to Services and endpoints do not reach this node.',
  nextStep:
    "Load the kernel modules for this proxy mode, and use the host's iptables backend, legacy or nft.",
  headline: ({ node, reason }) => [`kube-proxy${onNode(node)} cannot write its rules`, reason],
  sample:
    'E0314 09:00:00.000001       1 proxier.go:1511] "Failed to execute iptables-restore" err="exit status 2: Extension REJECT revision 0 not supported, missing kernel module?"',
  severity: 'error',
  comesInEpisodes: true,
  breaks: ['service proxy'],
  reads: {
    pattern:
      /^(?:Failed to (?:execute iptables-restore|ensure chain|sync (?:endpoint for )?service:|add IPVS service|make sure (?:existence of )?ip set)|nftables sync failed)|unable to create (?:\w+ )?proxier|can't use the IPVS proxier|iptables is not available on this host/,
  },
};
