import { named, workloadOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const quotaExceeded: Rule = {
  id: 'quota-exceeded',
  title: 'A ResourceQuota refuses new objects',
  meaning: "The namespace's quota is used up, or the object lacks a request or limit that the quota demands.",
  nextStep: 'Raise the quota, free what uses it, or set the missing requests and limits.',
  advice: ({ victim }) => command`kubectl describe resourcequota -n ${victim?.namespace}`,
  sample:
    'E0314 09:00:00.000001       1 replica_set.go:557] sync "shop/web-5d9c" failed with pods "web-5d9c-x" is forbidden: exceeded quota: team, requested: pods=1, used: pods=10, limited: pods=10',
  severity: 'error',
  breaks: ['admission'],
  reads: {
    cause: /(?:exceeded|failed) quota: /,
    subject: named('ResourceQuota', /(?:exceeded|failed) quota: ([\w.-]+)/),
    victim: workloadOf,
  },
};
