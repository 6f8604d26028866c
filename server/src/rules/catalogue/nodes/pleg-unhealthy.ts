import { RUNTIME_LOG } from '../../command';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const plegUnhealthy: Rule = {
  id: 'pleg-unhealthy',
  title: 'The container runtime is not keeping up',
  meaning:
    "The kubelet's regular listing of containers has not finished for minutes, or the runtime is down, so it stops syncing pods and the node turns NotReady.",
  nextStep: "Read the runtime's log, and check the node's load.",
  headline: ({ node }) =>
    `The container runtime${onNode(node)} is not keeping up, so the kubelet syncs no pods`,
  advice: () => RUNTIME_LOG,
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:2345] "Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s"',
  severity: 'error',
  comesInEpisodes: true,
  breaks: ['node readiness'],
  follows: ['runtime'],
  reads: {
    pattern: /pleg was last seen active|container runtime is down/,
    infoStartsWith: ['Skipping pod synchronization', 'skipping pod synchronization'],
  },
};
