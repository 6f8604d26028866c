import { component } from '../../../cluster/entity';
import type { Rule } from '../../rule';

export const leaderElectionLost: Rule = {
  id: 'leader-election-lost',
  title: 'Leadership was lost',
  meaning:
    "The process could not renew its lease in time. Kubernetes' controllers then exit, so that two leaders never act at once.",
  nextStep: 'Read the lease errors just before this, which say why it could not renew.',
  headline: ({ who }) => `${who} lost its leader election`,
  sample: 'F0314 09:00:00.000001       1 server.go:205] leaderelection lost',
  severity: 'error',
  expected: ['shutdown'],
  follows: ['lease', 'API access', 'credentials', component('kube-apiserver'), 'storage', 'fast etcd'],
  reads: {
    // A process that is told to stop gives its lease up with the same words.
    pattern:
      /^(?:(?:problem running manager: )?[Ll]eader ?election lost|[Ff]ailed to renew lease(?!.*context canceled))/,
    infoStartsWith: ['failed to renew lease', 'Failed to renew lease'],
  },
};
