import type { Rule } from '../../rule';

export const apiWithoutResources: Rule = {
  id: 'api-without-resources',
  title: 'An API version is skipped',
  meaning: 'The API server skips API versions that have no enabled resources, on every start.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} skips an API version that has no resources`,
  sample:
    'W0314 09:00:00.000001       1 genericapiserver.go:744] Skipping API batch/v1beta1 because it has no resources.',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /^Skipping API \S+ because it has no resources/,
  },
};
