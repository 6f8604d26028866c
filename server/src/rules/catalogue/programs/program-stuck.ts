import type { Rule } from '../../rule';

export const programStuck: Rule = {
  id: 'program-stuck',
  title: 'A program is stuck',
  meaning:
    'It repeats one complaint, at any level, and says little else until its log ends. Nothing shows that it is ready.',
  nextStep: 'Give it what it waits for, or fix what it complains of.',
  headline: ({ who }) => `${who} is stuck`,
  sample: [1, 2, 3]
    .map((second) => `2025/03/14 09:00:0${second} cannot lock the data folder, retrying`)
    .join('\n'),
  severity: 'warning',
  reads: { splitsBy: 'template' },
};
