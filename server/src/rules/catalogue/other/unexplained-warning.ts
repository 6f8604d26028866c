import type { Rule } from '../../rule';

export const unexplainedWarning: Rule = {
  id: 'unexplained-warning',
  title: 'A warning that no rule knows',
  meaning:
    'No rule knows this warning. Records from one source file with the same shape of message are counted together.',
  nextStep: 'Read the message. Most warnings need nothing done.',
  sample: 'W0314 09:00:00.000001       1 sync.go:41] Falling back to the default driver',
  severity: 'info',
  role: 'unknown',
  reads: {
    splitsBy: 'file and template',
  },
};
