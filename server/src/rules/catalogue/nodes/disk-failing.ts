import type { Rule } from '../../rule';

export const diskFailing: Rule = {
  id: 'disk-failing',
  title: 'A disk returns errors',
  meaning:
    'A file could not be read or written because of its device or its file system, or because a network volume has lost its server.',
  nextStep: "Look for that device's errors in the kernel's log.",
  headline: ({ who, reason }) => [`${who} gets I/O errors from a disk`, reason],
  advice: () => 'journalctl -k -p err',
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1990] "Unable to make pod data directories" err="mkdir /var/lib/kubelet/pods/81c4: input/output error"',
  severity: 'warning',
  lasting: 'error',
  breaks: ['start'],
  reads: {
    cause:
      /\b(?:open|read|write|f?sync|fdatasync|mkdir|l?stat) \/(?!dev\/|proc\/|sys\/)\S+: (?:input\/output error|structure needs cleaning)/,
  },
};
