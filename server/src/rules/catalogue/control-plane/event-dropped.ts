import type { Rule } from '../../rule';

export const eventDropped: Rule = {
  id: 'event-dropped',
  title: 'An event was not recorded',
  meaning: 'The process could not write a Kubernetes Event.',
  background: 'Unless a retry works, "kubectl describe" will not show it. Its own work is not affected.',
  nextStep: 'Nothing, unless it keeps happening.',
  headline: ({ who, reason }) => [`${who} cannot record its Events`, reason],
  sample:
    'E0314 09:00:00.000001       1 event.go:359] "Server rejected event (will not retry!)" err="namespaces \\"default\\" not found"',
  severity: 'info',
  lasting: 'warning',
  role: 'effect',
  follows: ['API access', 'credentials', 'lease'],
  reads: {
    pattern: /^(?:Server rejected event|Unable to (?:write|record) event)/,
  },
};
