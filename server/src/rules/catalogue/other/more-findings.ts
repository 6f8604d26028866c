import type { Rule } from '../../rule';

export const moreFindings: Rule = {
  id: 'more-findings',
  title: 'More findings',
  meaning:
    'The log has more findings than a list keeps. The least severe are counted here, with the severity of the worst among them.',
  nextStep: 'Narrow the log by time or phase.',
  sample: '',
  severity: 'info',
};
