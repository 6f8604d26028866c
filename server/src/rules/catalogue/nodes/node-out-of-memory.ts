import type { Rule } from '../../rule';
import { capture, theNode } from '../../titles';

export const nodeOutOfMemory: Rule = {
  id: 'node-out-of-memory',
  title: 'The node ran out of memory',
  meaning: 'The kernel killed a process because the whole node had no memory left.',
  nextStep: 'Set memory limits on the pods of this node, and reserve memory for the system.',
  headline: ({ node, quotation }) => {
    const process = capture(quotation, /victim process: ([^\s,]+)/);
    return `${theNode(node)} ran out of memory, and the kernel killed ${process ?? 'a process'}`;
  },
  advice: () => 'journalctl -k -g oom-kill',
  sample:
    'I0314 09:00:00.000001       1 oom_watcher_linux.go:76] "Got sys oom event" event={"Pid":4411,"ProcessName":"java"}',
  severity: 'error',
  course: 'once',
  reads: {
    pattern: /^Got sys oom event|System OOM encountered/,
    infoStartsWith: ['Got sys oom event'],
  },
};
