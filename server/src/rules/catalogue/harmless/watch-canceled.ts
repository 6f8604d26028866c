import type { Rule } from '../../rule';

export const watchCanceled: Rule = {
  id: 'watch-canceled',
  title: 'A watch was called off',
  meaning: 'The process ended a watch of its own accord, as it does when it stops.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} called off a watch`,
  sample:
    'W0314 09:00:00.000001       1 reflector.go:436] watch of *v1.Node ended with: an error on the server ("unable to decode an event from the watch stream: context canceled")',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /from the watch stream: context canceled/,
  },
};
