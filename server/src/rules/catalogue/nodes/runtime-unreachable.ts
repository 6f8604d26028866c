import type { Rule } from '../../rule';

export const runtimeUnreachable: Rule = {
  id: 'runtime-unreachable',
  title: 'The container runtime does not answer',
  meaning:
    "The runtime's socket is missing or refuses connections, or its CRI plugin is off. No container can be started or checked.",
  nextStep:
    'Check that containerd or CRI-O runs, that "cri" is not among its disabled_plugins, and that the endpoint is right. The cause is in its log.',
  advice: () => 'journalctl -u containerd -u crio',
  sample:
    'E0314 09:00:00.000001       1 run.go:74] "command failed" err="failed to run Kubelet: validate service connection: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService"',
  severity: 'error',
  expected: ['shutdown'],
  comesInEpisodes: true,
  breaks: ['runtime', 'start'],
  follows: ['runtime'],
  reads: {
    cause:
      /unknown service runtime\.v1|dial unix:? \S*(?:containerd|crio|docker\w*|cri-dockerd)\.sock|Cannot connect to the Docker daemon/,
  },
};
