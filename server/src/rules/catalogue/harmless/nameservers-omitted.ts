import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const nameserversOmitted: Rule = {
  id: 'nameservers-omitted',
  title: 'Only three name servers are used',
  meaning: "The node's resolv.conf lists more than three name servers, and pods get the first three.",
  nextStep: 'Nothing, unless pods need one of the others.',
  headline: ({ node }) => `${theNode(node)} gives its pods only three of its name servers`,
  sample:
    'W0314 09:00:00.000001       1 dns.go:153] "Nameserver limits exceeded" err="Nameserver limits were exceeded, some nameservers have been omitted"',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /^Nameserver limits (?:were )?exceeded/,
  },
};
