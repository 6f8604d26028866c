import type { Rule } from '../../rule';

export const ipv6RulesFailed: Rule = {
  id: 'ipv6-rules-failed',
  title: 'The ip6tables rules cannot be written',
  meaning:
    "The node's kernel lacks an ip6tables table or extension. IPv4 Services work all the same, and IPv6 Services do not.",
  nextStep: 'If the cluster uses IPv6, load the ip6table_nat and ip6table_filter modules on the node.',
  headline: ({ who }) => `${who} cannot write ip6tables rules, which only IPv6 Services need`,
  sample:
    "E0314 09:00:00.000001       1 proxier.go:884] Failed to ensure that nat chain KUBE-SERVICES exists: exit status 3: ip6tables v1.8.5 (legacy): can't initialize ip6tables table `nat': Table does not exist",
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    cause: /can't initialize ip6tables table|\bip6tables-restore\b/,
  },
};
