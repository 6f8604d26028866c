import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const mirrorPodExists: Rule = {
  id: 'mirror-pod-exists',
  title: 'A mirror pod already exists',
  meaning:
    'The kubelet tried to create the API object of a static pod that is still there from before, or before the cluster could take it. The pod runs either way.',
  nextStep: 'Nothing.',
  headline: ({ node }) =>
    `The kubelet${onNode(node)} did not create a mirror pod, and its static pod runs anyway`,
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1928] "Failed creating a mirror pod for" err="pods \\"etcd-cp-1\\" already exists" pod="kube-system/etcd-cp-1"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern:
      /^(?:Failed creating a mirror pod.{0,600}(?:already exists|no PriorityClass with name system-)|No need to create a mirror pod)/,
  },
};
