import type { Rule } from '../../rule';

export const dnsForwardingLoop: Rule = {
  id: 'dns-forwarding-loop',
  title: 'CoreDNS forwards queries to itself',
  meaning:
    "CoreDNS takes its upstream from the node's resolv.conf, which names a local address such as systemd-resolved's 127.0.0.53. It detects the loop and exits.",
  nextStep: "Point the kubelet's resolvConf at the real file, such as /run/systemd/resolve/resolv.conf.",
  headline: () => 'CoreDNS exits because it forwards queries to itself in a loop',
  sample:
    '[FATAL] plugin/loop: Loop (127.0.0.1:41873 -> :53) detected for zone ".", see https://coredns.io/plugins/loop#troubleshooting. Query: "HINFO 73105.18462."',
  severity: 'error',
  reads: {
    pattern: /plugin\/loop: (?:Loop \(|Forwarding loop detected|Seen "HINFO)/,
    reason: ({ text }) => text.replace(/,? see https.*/, ''),
  },
};
