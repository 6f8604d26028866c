import type { Rule } from '../../rule';

export const managedFieldsNotUpdated: Rule = {
  id: 'managed-fields-not-updated',
  title: 'Field ownership was not recorded',
  meaning:
    'The API server could not work out which client owns which field of an object. The write itself went through.',
  nextStep: 'Nothing, unless it keeps happening: then compare the object with its schema.',
  headline: ({ who }) => `${who} did not record who owns an object's fields`,
  sample:
    'E0314 09:00:00.000001       1 fieldmanager.go:211] "[SHOULD NOT HAPPEN] failed to update managedFields" VersionKind="/, Kind=" namespace="shop" name="web"',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern: /^\[SHOULD NOT HAPPEN\] failed to update managedFields/,
  },
};
