import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const etcdMemberUnreachable: Rule = {
  id: 'etcd-member-unreachable',
  title: 'An etcd member cannot be reached',
  meaning: 'One member gets no answer from another. The cluster works for as long as most of its members do.',
  nextStep: 'Check that the other member runs, and that port 2380 is open between the two.',
  headline: ({ subject, reason }) => [
    `${subject ? `etcd member ${subject.name}` : 'An etcd member'} cannot be reached by its peers`,
    reason?.replace(/^.*dial tcp \S+ (?:connect: )?/, ''),
  ],
  sample:
    '{"level":"warn","ts":"2025-03-14T09:00:00.000Z","caller":"rafthttp/probing_status.go:68","msg":"prober detected unhealthy status","remote-peer-id":"8e9e05c52164694d","error":"dial tcp 192.0.2.12:2380: connect: connection refused"}',
  severity: 'warning',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['etcd members'],
  follows: ['etcd members'],
  reads: {
    pattern:
      /^(?:prober detected unhealthy status|failed to reach the peer ?URL|(?:rafthttp: )?health check for peer \w+ could not connect)/,
    subject: named('Address', /dial tcp (\S+:\d+): /),
  },
};
