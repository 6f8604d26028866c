import type { Rule } from '../../rule';

export const deletedKindWatched: Rule = {
  id: 'deleted-kind-watched',
  title: 'A deleted kind is still watched',
  meaning:
    'The garbage collector and the quota controller watch every kind, and take a moment to notice that a CRD is gone.',
  nextStep: 'Nothing.',
  headline: ({ who }) => `${who} still watches a kind that was deleted`,
  sample:
    'W0314 09:00:00.000001       1 reflector.go:569] failed to list *v1.PartialObjectMetadata: the server could not find the requested resource',
  severity: 'info',
  role: 'routine',
  reads: {
    pattern: /\*v1\.PartialObjectMetadata: the server could not find the requested resource/,
  },
};
