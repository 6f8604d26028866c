import type { Rule } from '../../rule';

export const cacheNotSynced: Rule = {
  id: 'cache-not-synced',
  title: 'A controller gave up waiting for its caches',
  meaning: 'It could not list some resource in time, and does not work without it.',
  nextStep: 'Look for a failed list or watch before this.',
  headline: ({ who }) => `${who} gave up waiting for its caches to sync`,
  sample:
    'E0314 09:00:00.000001       1 controller.go:203] "Could not wait for Cache to sync" err="failed to wait for cart caches to sync: timed out waiting for cache to be synced"',
  severity: 'warning',
  role: 'effect',
  expected: ['shutdown'],
  follows: ['served kinds', 'API access', 'credentials'],
  reads: {
    pattern: /timed out waiting for caches? to (?:be )?sync|^[Uu]nable to sync caches/,
  },
};
