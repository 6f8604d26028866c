import type { Rule } from '../../rule';

export const unexplainedError: Rule = {
  id: 'unexplained-error',
  title: 'A program logs an error',
  meaning:
    'This is not a well-known message. It counts as an error only while it goes on when the log ends. Records from one source file with the same shape of message are counted together.',
  nextStep: 'Read the message, and the records around it.',
  headline: ({ who }) => `${who} logs an error`,
  sample: 'E0314 09:00:00.000001       1 sync.go:41] "Sync failed" err="unexpected kind"',
  severity: 'error',
  role: 'unknown',
  reads: {
    splitsBy: 'file and template',
  },
};
