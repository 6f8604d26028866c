import { imageOf } from '../../../facts/subject';
import { MINUTE_MS } from '../../../text/time';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const sandboxImagePullFailed: Rule = {
  id: 'sandbox-image-pull-failed',
  title: 'The sandbox image cannot be pulled',
  meaning:
    "Every pod needs the runtime's pause image, so no pod can start on this node, the control plane's included.",
  nextStep: 'Let the runtime reach the registry, or set its sandbox image to a mirror.',
  headline: ({ subject, node, reason }) => [
    `${subject ? `Sandbox image ${subject.name}` : 'The sandbox image'} cannot be pulled${onNode(node)}, so no pod starts`,
    reason,
  ],
  advice: ({ subject }) => command`crictl pull ${subject}`,
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to get sandbox image \\"registry.example/pause:3.9\\": failed to pull image \\"registry.example/pause:3.9\\": dial tcp 192.0.2.9:443: i/o timeout" pod="shop/web-0"',
  severity: 'error',
  retryMs: MINUTE_MS,
  breaks: ['sandbox', 'runtime'],
  background: "The runtime's own configuration names this image, and pull secrets do not apply to it.",
  reads: {
    pattern:
      /failed to get sandbox image|creating pod sandbox with name .{0,400}nitializing source docker:|failed pulling image "/,
    subject: imageOf,
  },
};
