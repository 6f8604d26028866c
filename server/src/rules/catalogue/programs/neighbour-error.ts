import { adviceOnFailure } from '../../failure-advice';
import type { Rule } from '../../rule';

export const neighbourError: Rule = {
  id: 'neighbour-error',
  title: 'A program that does not write klog logs an error',
  meaning:
    'This is not a well-known message. Many programs log errors that do no harm, so it is a warning only while it goes on when the logs end.',
  headline: ({ who }) => `${who} logs an error`,
  nextStep: "Read the message, and the program's log around it.",
  advice: adviceOnFailure,
  sample: 'time="2025-03-14T09:00:00Z" level=error msg="Sync failed" error="unexpected kind"',
  severity: 'info',
  lasting: 'warning',
  role: 'unknown',
  reads: {
    splitsBy: 'template',
  },
};
