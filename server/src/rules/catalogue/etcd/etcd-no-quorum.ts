import { containerLog } from '../../command';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const etcdNoQuorum: Rule = {
  id: 'etcd-no-quorum',
  title: 'etcd has no quorum',
  meaning:
    'Too few members answer to elect a leader, so etcd serves nothing and the API server fails with it.',
  nextStep: 'Bring back enough members for a majority, or restore etcd from a snapshot.',
  headline: ({ node }) => `etcd${onNode(node)} has no quorum, so it serves no requests`,
  advice: () => containerLog('etcd'),
  sample:
    '{"level":"warn","ts":"2025-03-14T09:00:00.000Z","caller":"etcdserver/server.go:1814","msg":"failed to publish local member to cluster through raft","error":"etcdserver: request timed out"}',
  severity: 'warning',
  lasting: 'error',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['etcd quorum', 'storage'],
  follows: ['etcd members', 'fast disk'],
  reads: {
    pattern:
      /^(?:failed to publish local member to cluster|(?:etcdserver: )?publish error: |serving \/health false; no leader|(?:etcdserver\/api\/etcdhttp: )?\/health error; no leader)/,
  },
};
