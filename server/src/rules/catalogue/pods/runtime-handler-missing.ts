import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const runtimeHandlerMissing: Rule = {
  id: 'runtime-handler-missing',
  title: "A node lacks the handler of a pod's RuntimeClass",
  meaning:
    'The RuntimeClass names a handler that the container runtime of the node is not configured with, so the pod gets no sandbox.',
  nextStep:
    'Configure the handler on the node, or give the RuntimeClass a node selector for nodes that have it.',
  headline: ({ subject, node }) =>
    `The container runtime${onNode(node)} has no handler ${subject?.name}, which a pod's RuntimeClass asks for`,
  advice: () => 'kubectl get runtimeclasses',
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="failed to get sandbox runtime: no runtime for \\"runsc\\" is configured" pod="shop/web-0"',
  severity: 'error',
  breaks: ['sandbox'],
  reads: {
    pattern: /no runtime for "[^"]+" is configured|failed to find runtime handler \S+ from runtime list/,
    subject: named('Handler', /no runtime for "([^"]+)"|runtime handler (\S+) from/),
  },
};
