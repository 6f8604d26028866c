import { named } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { theNode } from '../../titles';

export const cloudInstanceUnknown: Rule = {
  id: 'cloud-instance-unknown',
  title: 'The cloud does not know a node',
  meaning:
    'The cloud controller finds no instance for the node, so a new node keeps its "uninitialized" taint and gets no addresses.',
  nextStep: "Compare the node's name and providerID with the instance's.",
  headline: ({ victim, reason }) => [`${theNode(victim?.name)} matches no instance in the cloud`, reason],
  advice: ({ victim }) => command`kubectl describe node ${victim}`,
  sample:
    "E0314 09:00:00.000001       1 node_controller.go:240] error syncing 'worker-1': failed to get instance metadata for node worker-1: instance not found, requeuing",
  severity: 'error',
  reads: {
    pattern:
      /(?:get(?:ting)? instance metadata|get provider ID) for node.{0,400}(?:not found|failed to find|didn't match expected format)/,
    victim: named('Node', 'node', /^error syncing '([^']+)'/),
  },
};
