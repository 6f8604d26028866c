import { component } from '../../../cluster/entity';
import type { Rule } from '../../rule';

export const leaseNotRenewed: Rule = {
  id: 'lease-not-renewed',
  title: 'A lease could not be read or renewed',
  meaning:
    'The process could not reach its lease. A leader that stays cut off loses its leadership, and a node is marked NotReady.',
  nextStep: "Look at the API server's log for this time.",
  headline: ({ who, reason }) => [`${who} cannot read or renew its lease`, reason],
  sample:
    'E0314 09:00:00.000001       1 leaderelection.go:347] error retrieving resource lock kube-system/kube-scheduler: client rate limiter Wait returned an error',
  severity: 'warning',
  role: 'effect',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['lease'],
  follows: ['API access', 'credentials', component('kube-apiserver'), 'storage', 'fast etcd'],
  reads: {
    pattern:
      /^(?:[Ee]rror retrieving (?:resource|lease) lock|Failed to (?:update lock|release (?:lock|lease))|Will retry updating lease|[Ff]ailed to (?:update (?:node )?lease|ensure (?:node )?lease exists))/,
  },
};
