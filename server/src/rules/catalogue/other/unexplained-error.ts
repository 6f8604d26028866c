import type { Rule } from '../../rule';

export const unexplainedError: Rule = {
  id: 'unexplained-error',
  title: 'An error that no rule knows',
  meaning:
    'No rule knows this error. It is an error only while it goes on when the log ends. Records from one source file with the same shape of message are counted together.',
  nextStep: "Read the message, and search the component's source for its file name.",
  sample: 'E0314 09:00:00.000001       1 sync.go:41] "Sync failed" err="unexpected kind"',
  severity: 'error',
  role: 'unknown',
  reads: {
    splitsBy: 'file and template',
  },
};
