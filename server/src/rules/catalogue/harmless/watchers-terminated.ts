import type { Rule } from '../../rule';

export const watchersTerminated: Rule = {
  id: 'watchers-terminated',
  title: 'A watch cache stopped',
  meaning:
    'A watch cache closes its watchers when the API server stops, when a CRD changes, or when the cache has to list again.',
  background: 'Clients reconnect by themselves.',
  nextStep: 'Nothing, unless errors stand beside it.',
  headline: ({ who }) => `${who} stopped a watch cache`,
  sample: 'W0314 09:00:00.000001       1 cacher.go:168] Terminating all watchers from cacher pods',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /^Terminating all watchers from cacher/,
  },
};
