import type { Rule } from '../../rule';

export const realServerAlreadyGone: Rule = {
  id: 'real-server-already-gone',
  title: 'An IPVS backend was already removed',
  meaning:
    "In IPVS mode kube-proxy removes a pod's address once its connections have drained, and logs an error if the address has gone with its Service by then.",
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} found an IPVS backend already removed`,
  sample:
    'E0314 09:00:00.000001       1 graceful_termination.go:101] "Error in deleting real server" err="failed to delete rs \\"10.96.0.7:80/TCP/10.244.1.5:80\\", can\'t find the real server"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /can't find the real server|^Try flush graceful termination list err/,
  },
};
