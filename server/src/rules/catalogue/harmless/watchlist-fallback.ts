import type { Rule } from '../../rule';

export const watchlistFallback: Rule = {
  id: 'watchlist-fallback',
  title: 'A streaming list fell back to a plain list',
  meaning:
    'The server could not stream the initial list, so the client used an ordinary list and watch instead.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} fell back from a streaming list to a plain one`,
  sample:
    'E0314 09:00:00.000001       1 reflector.go:381] "The watchlist request ended with an error, falling back to the standard LIST/WATCH semantics because making progress is better than deadlocking" err="the required storage feature RequestWatchProgress is disabled"',
  severity: 'info',
  role: 'noise',
  reads: {
    pattern: /^The watchlist request (?:for \S+ )?ended with an error, falling back/,
  },
};
