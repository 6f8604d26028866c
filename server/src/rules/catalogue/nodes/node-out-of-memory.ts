import type { Rule } from '../../rule';

export const nodeOutOfMemory: Rule = {
  id: 'node-out-of-memory',
  title: 'The node ran out of memory',
  meaning: 'The kernel killed a process because the whole node had no memory left.',
  nextStep: 'Set memory limits on the pods of this node, and reserve memory for the system.',
  advice: () => 'journalctl -k -g oom-kill',
  sample:
    'I0314 09:00:00.000001       1 oom_watcher_linux.go:76] "Got sys oom event" event={"Pid":4411,"ProcessName":"java"}',
  severity: 'error',
  course: 'once',
  reads: {
    pattern: /^Got sys oom event/,
    infoStartsWith: ['Got sys oom event'],
  },
};
