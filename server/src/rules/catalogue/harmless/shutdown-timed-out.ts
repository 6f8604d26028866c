import type { Rule } from '../../rule';

export const shutdownTimedOut: Rule = {
  id: 'shutdown-timed-out',
  title: 'Shutdown did not wait for every connection',
  meaning:
    'Connections were still open when the shutdown timeout passed, so the server stopped without them.',
  nextStep: 'Nothing, unless clients saw errors.',
  headline: ({ who }) => `${who} shut down with connections still open`,
  sample:
    'E0314 09:00:00.000001       1 secure_serving.go:236] Failed to shutdown server: context deadline exceeded',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /^Failed to shutdown server/,
  },
};
