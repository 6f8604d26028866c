import type { Rule } from '../../rule';

export const neighbourError: Rule = {
  id: 'neighbour-error',
  title: 'An error from a program that does not write klog',
  meaning:
    'No rule knows this error. Many programs log errors that they get over, so it is a warning only while it goes on when the logs end.',
  headline: ({ writer = 'The program' }) => `${writer} logs an error`,
  nextStep: "Read the message, and the program's log around it.",
  sample: 'time="2025-03-14T09:00:00Z" level=error msg="Sync failed" error="unexpected kind"',
  severity: 'info',
  lasting: 'warning',
  role: 'unknown',
  reads: {
    splitsBy: 'template',
  },
};
