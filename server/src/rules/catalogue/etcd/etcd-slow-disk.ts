import { valueOf } from '../../../facts/syntax/structured';
import { joinParts } from '../../../text/phrases';
import type { Rule } from '../../rule';
import { capture, onNode } from '../../titles';

export const etcdSlowDisk: Rule = {
  id: 'etcd-slow-disk',
  title: "etcd's disk is slow",
  meaning:
    'etcd needed more than a second to write its log to disk, or was too late with a heartbeat. Every write to the cluster waits for that disk.',
  nextStep: "Find what else uses etcd's disk, or give it one that syncs within 10 ms.",
  headline: ({ node, reason }) => {
    const took = capture(reason, /(?:took|duration of|timeout for) ([\d.]+m?s)/)?.replace(/(\.\d)\d+/, '$1');
    const what = reason?.includes('heartbeat') ? 'a heartbeat was late by' : 'a write took';
    return [`etcd's disk${onNode(node)} is slow`, took && `${what} ${took}`];
  },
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
