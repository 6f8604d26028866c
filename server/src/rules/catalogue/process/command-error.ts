import { adviceOnFailure } from '../../failure-advice';
import type { Rule } from '../../rule';

export const commandError: Rule = {
  id: 'command-error',
  title: 'A command ended with an error',
  meaning:
    'A line that begins with "Error:" and has no header is what a Go command prints as it exits. In a CI job\'s output it may come from another command than the one that logs around it.',
  nextStep: 'Fix what the error names.',
  headline: ({ who }) => `${who} ended with an error`,
  advice: adviceOnFailure,
  sample: ['I0314 09:00:00.000001       1 main.go:20] syncing', 'Error: context deadline exceeded'].join(
    '\n',
  ),
  severity: 'error',
  course: 'once',
  reads: {
    splitsBy: 'template',
  },
};
