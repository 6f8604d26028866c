import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const dnsUpstreamUnreachable: Rule = {
  id: 'dns-upstream-unreachable',
  title: 'CoreDNS gets no answer from its upstream',
  meaning:
    'Names outside the cluster do not resolve. One failed HINFO query at start-up is only its check for a loop, and does not count.',
  nextStep: "Check that pods can reach the name server, through the node's firewall and NAT.",
  headline: ({ subject }) =>
    `CoreDNS gets no answer from ${subject ? `name server ${subject.name}` : 'its upstream name server'}`,
  sample:
    '[ERROR] plugin/errors: 2 registry.example. A: read udp 10.244.0.2:39220->192.0.2.53:53: i/o timeout',
  severity: 'warning',
  expected: ['start-up'],
  comesInEpisodes: true,
  follows: ['pod network'],
  reads: {
    pattern: /plugin\/errors: \d+ \S+ (?!HINFO)\w+: (?:unreachable backend: )?(?:read|dial) (?:udp|tcp) /,
    subject: named('Address', /(?:->|dial \w+ )(\S+):53: /),
  },
};
