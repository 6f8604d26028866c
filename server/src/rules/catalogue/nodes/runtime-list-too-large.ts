import type { Rule } from '../../rule';
import { onNode } from '../../titles';

export const runtimeListTooLarge: Rule = {
  id: 'runtime-list-too-large',
  title: 'The runtime has too many containers to list',
  meaning:
    "Dead containers or sandboxes have piled up until their list passes gRPC's limit, so the kubelet can neither see its pods nor clean up.",
  nextStep: 'Remove the dead containers and sandboxes on this node, and find what keeps making them.',
  headline: ({ node }) =>
    `The container runtime${onNode(node)} has more containers than the kubelet can list`,
  sample:
    'E0314 09:00:00.000001       1 kuberuntime_sandbox.go:297] "Failed to list pod sandboxes" err="rpc error: code = ResourceExhausted desc = grpc: trying to send message larger than max (16794825 vs. 16777216)"',
  severity: 'error',
  breaks: ['runtime'],
  reads: {
    pattern:
      /^(?:List(?:PodSandbox|Containers)|Failed to list pod sandboxes|getKubeletSandboxes|getKubeletContainers|GenericPLEG|Container garbage collection failed|ContainerGCFailed).{0,400}message larger than max/,
  },
};
