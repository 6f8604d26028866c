import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const conntrackRefused: Rule = {
  id: 'conntrack-refused',
  title: 'kube-proxy may not set the conntrack limits',
  meaning:
    'The host does not let a container change these settings, as under kind, LXC or a rootless runtime, and kube-proxy exits.',
  nextStep: "Set conntrack.maxPerCore to 0 in kube-proxy's configuration, or set the values on the host.",
  headline: ({ node, reason }) => [`kube-proxy${onNode(node)} may not set the conntrack limits`, reason],
  sample:
    'F0314 09:00:00.000001       1 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied',
  severity: 'error',
  breaks: ['service proxy'],
  reads: {
    cause: /nf_conntrack\S*: (?:permission denied|read-only file system|operation not supported)/,
  },
};
