import { component } from '../../../cluster/entity';
import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const apiServerUnreachable: Rule = {
  id: 'api-server-unreachable',
  title: 'The API server cannot be reached',
  meaning:
    "This process could not connect to the API server, or got no answer in time. Most components retry. On a control-plane node this is usual until the API server's pod is up.",
  nextStep: "Read the API server's log for this time, and check the network between the two.",
  advice: () => 'crictl ps -a --name kube-apiserver',
  sample:
    'E0314 09:00:00.000001       1 reflector.go:150] Failed to watch *v1.Node: Get "https://192.0.2.10:6443/api/v1/nodes": dial tcp 192.0.2.10:6443: connect: connection refused',
  severity: 'warning',
  lasting: 'error',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['API access', 'API server'],
  follows: [component('kube-apiserver'), 'etcd access', 'storage'],
  reads: {
    pattern:
      /https?:\/\/[^/\s]{1,255}\/(?:apis?|version)\b.{0,600}(?:connection refused|connection reset by peer|i\/o timeout|handshake timeout|no route to host|no such host|Client\.Timeout|context deadline exceeded|client connection lost)|^The connection to the server \S{1,255} was refused|^Unable to connect to the server: (?:dial |net\/http|EOF|context )/,
    victim: named(
      'Address',
      /(?:https?:\/\/|^The connection to the server )([^/\s]{1,255})(?:\/(?:apis?|version)\b| was refused)/,
    ),
  },
};
