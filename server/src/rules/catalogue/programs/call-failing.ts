import type { Rule } from '../../rule';

export const callFailing: Rule = {
  id: 'call-failing',
  title: 'A program cannot reach what it calls',
  meaning:
    'A program names an address or an object in the error that it died of, or in a complaint that it repeats until its log ends. All the callers of one address are one finding.',
  background:
    'It is a warning where the caller is well and the address is not in the cluster, since many programs do without what they try to reach.',
  nextStep: 'See whether it runs and listens there, and whether the address is right.',
  sample: [1, 2, 3]
    .map((second) => `2025/03/14 09:00:0${second} dial tcp db:5432: connect: connection refused`)
    .join('\n'),
  severity: 'error',
};
