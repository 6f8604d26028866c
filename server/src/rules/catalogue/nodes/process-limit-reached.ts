import type { Rule } from '../../rule';

export const processLimitReached: Rule = {
  id: 'process-limit-reached',
  title: 'No more processes can be started',
  meaning: "The pod's or the host's limit on processes and threads is reached.",
  nextStep: 'Find what leaks processes or threads, or raise podPidsLimit or kernel.pid_max.',
  headline: ({ who }) => `${who} cannot start a process or a thread: the limit is reached`,
  sample:
    'E0314 09:00:00.000001       1 iptables.go:360] "Failed to run iptables" err="fork/exec /usr/sbin/iptables: resource temporarily unavailable"',
  severity: 'error',
  breaks: ['start'],
  reads: {
    cause:
      /fork\/exec \S+: resource temporarily unavailable|pthread_create failed: Resource temporarily|failed to create new OS thread/,
  },
};
