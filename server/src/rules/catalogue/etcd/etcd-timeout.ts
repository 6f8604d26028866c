import { containerLog } from '../../command';
import type { Rule } from '../../rule';
import { capture } from '../../titles';

export const etcdTimeout: Rule = {
  id: 'etcd-timeout',
  title: 'etcd did not answer in time',
  meaning:
    'etcd took too long, was overloaded, had no leader or changed its leader, and returned an error. A write that timed out may still have been applied.',
  nextStep: "Look in etcd's log at this time for slow disk writes or elections.",
  headline: ({ who, quotation }) => [
    `${who} gets no timely answer from etcd`,
    capture(quotation, /etcdserver: ([a-z ,]+)/),
  ],
  advice: () => containerLog('etcd'),
  sample:
    'E0314 09:00:00.000001       1 status.go:71] apiserver received an error that is not an metav1.Status: rpctypes.EtcdError{code:0xe, desc:"etcdserver: request timed out"}',
  severity: 'warning',
  expected: ['shutdown'],
  comesInEpisodes: true,
  breaks: ['storage'],
  follows: ['etcd quorum', 'storage', 'fast etcd'],
  reads: {
    cause: /etcdserver: (?:request timed out|leader changed|no leader|too many requests)/,
    unless: /^(?:failed to publish local member|(?:etcdserver: )?publish error)/,
  },
};
