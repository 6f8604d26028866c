import { valueOf } from '../../../facts/syntax/structured';
import { joinParts } from '../../../text/phrases';
import type { Rule } from '../../rule';

export const etcdSlowDisk: Rule = {
  id: 'etcd-slow-disk',
  title: "etcd's disk is slow",
  meaning:
    'etcd needed more than a second to write its log to disk, or was too late with a heartbeat. Every write to the cluster waits for that disk.',
  nextStep:
    "Look at the latency and the other users of etcd's disk at this time. It wants a disk of its own that syncs within 10 ms.",
  sample:
    '{"level":"warn","ts":"2025-03-14T09:00:00.000Z","caller":"wal/wal.go:805","msg":"slow fdatasync","took":"4.2s","expected-duration":"1s"}',
  severity: 'warning',
  comesInEpisodes: true,
  breaks: ['fast disk', 'fast etcd'],
  reads: {
    pattern:
      /^(?:slow fdatasync|(?:wal: )?sync duration of |(?:etcdserver: |leader )?failed to send out heartbeat on time)/,
    reason: ({ text, pairs }) =>
      joinParts([text, valueOf(pairs, 'took') ?? valueOf(pairs, 'exceeded-duration')], ', took '),
  },
};
