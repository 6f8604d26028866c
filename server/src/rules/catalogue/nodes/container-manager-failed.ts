import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const containerManagerFailed: Rule = {
  id: 'container-manager-failed',
  title: 'The kubelet cannot manage this host',
  meaning:
    'The kubelet exits when its container manager or cAdvisor cannot start, as with reserved resources or kernel flags that do not fit the host.',
  nextStep: 'Correct the setting that the message names.',
  headline: ({ node, reason }) => [`The kubelet${onNode(node)} cannot manage its host`, reason],
  sample:
    'E0314 09:00:00.000001       1 kubelet.go:1511] "Failed to start ContainerManager" err="invalid kernel flag: kernel/panic, expected value: 10, actual value: 0"',
  severity: 'error',
  breaks: ['kubelet'],
  reads: {
    pattern: /^Failed to start (?:ContainerManager|cAdvisor)/,
  },
};
