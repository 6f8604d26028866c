import type { Rule } from '../../rule';

export const connectionAttemptCanceled: Rule = {
  id: 'connection-attempt-canceled',
  title: 'A connection attempt was called off',
  meaning: 'The gRPC client gave up a connection attempt of its own accord.',
  background: 'A healthy API server logs hundreds of these from 1.34.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} called off a connection attempt`,
  sample:
    'W0314 09:00:00.000001       1 logging.go:55] [core] [Channel #1 SubChannel #2]grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:2379: operation was canceled"',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern:
      /addrConn\.createTransport failed.{0,800}(?:(?:operation was|context) canceled|use of closed network connection)/,
  },
};
