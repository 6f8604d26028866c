import { valueOf } from '../../../facts/syntax/structured';
import { joinParts } from '../../../text/phrases';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const etcdSlowRequests: Rule = {
  id: 'etcd-slow-requests',
  title: 'etcd was slow to answer',
  meaning: 'etcd logs each request that takes more than 100 ms, which any busy cluster has now and then.',
  nextStep: "Look at the load on etcd's disk and CPU, and for a client that lists many objects.",
  headline: ({ node }) => `etcd${onNode(node)} is slow to answer`,
  sample:
    '{"level":"warn","ts":"2025-03-14T09:00:00.000Z","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"3.3s","expected-duration":"100ms"}',
  severity: 'info',
  comesInEpisodes: true,
  breaks: ['fast etcd'],
  follows: ['fast disk'],
  reads: {
    pattern:
      /^(?:apply request took too long|waiting for ReadIndex response took too long|timed out waiting for read index response|etcdserver: .{0,2000} took too long \()/,
    reason: ({ text, pairs }) => joinParts([text, valueOf(pairs, 'took')], ', took '),
  },
};
