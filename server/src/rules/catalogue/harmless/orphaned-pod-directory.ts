import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const orphanedPodDirectory: Rule = {
  id: 'orphaned-pod-directory',
  title: "A deleted pod's directory is left over",
  meaning:
    'The kubelet cannot remove the volumes folder of a pod that is gone, often after a reboot, and says so every two seconds. Running pods are not affected.',
  nextStep: "Nothing, or remove that pod's folder once no volume is mounted in it.",
  headline: ({ node }) => `The kubelet${onNode(node)} cannot remove a deleted pod's directory`,
  sample:
    'E0314 09:00:00.000001       1 kubelet_volumes.go:263] "There were many similar errors. Turn up verbosity to see them." err="orphaned pod \\"c997\\" found, but failed to rmdir() volume at path /var/lib/kubelet/pods/c997/volumes/a: directory not empty"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /[Oo]rphaned pod "[^"]+" found, but /,
  },
};
