import { named } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const nodeNotRegistered: Rule = {
  id: 'node-not-registered',
  title: 'A node was not found',
  meaning:
    'This process cannot find a Node object. That is usual before a kubelet has registered, and just after a node is deleted.',
  nextStep: 'If the node should exist, look for "Unable to register node" in its kubelet\'s log.',
  headline: ({ victim }) => `${theNode(victim?.name)} is not registered with the API server`,
  advice: ({ victim }) => command`kubectl get node ${victim}`,
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:2448] "Error getting node" err="node \\"cp-1\\" not found"',
  severity: 'warning',
  lasting: 'error',
  role: 'effect',
  expected: ['start-up'],
  comesInEpisodes: true,
  breaks: ['registration'],
  follows: ['API access', 'credentials', 'lease'],
  reads: {
    pattern: /\bnodes? "[^"]{1,253}" not found/,
    victim: named('Node', /\bnodes? "([^"]+)" not found/),
  },
};
