import type { Rule } from '../../rule';

export const unexplainedWarning: Rule = {
  id: 'unexplained-warning',
  title: 'A program logs a warning',
  meaning:
    'This is not a well-known message, and most warnings need nothing done. Records from one source file with the same shape of message are counted together.',
  nextStep: 'Read the message.',
  headline: ({ who }) => `${who} logs a warning`,
  sample: 'W0314 09:00:00.000001       1 sync.go:41] Falling back to the default driver',
  severity: 'info',
  role: 'unknown',
  reads: {
    splitsBy: 'file and template',
  },
};
