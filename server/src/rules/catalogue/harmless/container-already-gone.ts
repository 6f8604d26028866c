import type { Rule } from '../../rule';

export const containerAlreadyGone: Rule = {
  id: 'container-already-gone',
  title: 'A container was already gone',
  meaning: 'The kubelet asked the runtime about a container or sandbox that had just been removed.',
  nextStep: 'Nothing.',
  sample:
    'E0314 09:00:00.000001       1 remote_runtime.go:432] "ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container: not found"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern:
      /(?:from runtime service failed|^Probe errored|^Error getting ContainerStatus).{0,200}(?:code = NotFound desc = (?!failed to (?:get sandbox image|pull))|CONTAINER_EXITED)|from daemon: No such container|removal of container \w+ is already in progress|not found in pod's containers|^(?:RemoveStaleState: |DeleteContainer returned error|Warning: Unmount skipped|\w+ probe already exists for container)/,
  },
};
