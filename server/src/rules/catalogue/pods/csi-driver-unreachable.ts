import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const csiDriverUnreachable: Rule = {
  id: 'csi-driver-unreachable',
  title: "The CSI driver's socket does not answer",
  meaning:
    "This sidecar waits for the driver, which runs in another container of its pod. The cause is in that container's log.",
  nextStep: "Read the driver container's log, and check that both containers use one socket path.",
  headline: ({ who, subject }) => [`${who} gets no answer from its CSI driver`, subject?.name],
  sample: 'W0314 09:00:00.000001       1 connection.go:172] Still connecting to unix:///csi/csi.sock',
  severity: 'warning',
  lasting: 'error',
  expected: ['start-up'],
  breaks: ['CSI driver'],
  reads: {
    pattern: /^Still connecting/,
    infoStartsWith: ['Still connecting'],
    subject: named('Socket', 'address', /connecting to (\S+)/),
  },
};
