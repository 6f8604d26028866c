import { component } from '../../../cluster/entity';
import type { Rule } from '../../rule';

export const etcdUnreachable: Rule = {
  id: 'etcd-unreachable',
  title: 'etcd cannot be reached',
  meaning:
    'The API server could not connect to etcd, or lost its connection. Requests that need storage fail or wait, unless another etcd member answers.',
  nextStep: 'Check that etcd is running, and read its log for this time.',
  advice: () => 'crictl ps -a --name etcd',
  sample:
    'W0314 09:00:00.000001       1 logging.go:59] [core] grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:2379: connect: connection refused"',
  severity: 'error',
  expected: ['start-up', 'shutdown'],
  comesInEpisodes: true,
  breaks: ['etcd access', 'storage'],
  follows: [component('etcd')],
  reads: {
    pattern:
      /(?:addrConn\.(?:create|reset)Transport failed|code = Unavailable).{0,600}(?::2379\b|etcd(?!server)|kine\.sock)/,
  },
};
