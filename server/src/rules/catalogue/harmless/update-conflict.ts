import type { Rule } from '../../rule';

export const updateConflict: Rule = {
  id: 'update-conflict',
  title: 'An update met a newer version',
  meaning: 'The object changed after this writer read it, so the API server refused the update.',
  background: 'Controllers normally read it again and retry.',
  nextStep:
    'Nothing, unless it keeps happening to one object: then look for a second writer, or a stale cache.',
  headline: ({ who }) => `${who} tried to update an object that had changed`,
  sample:
    'E0314 09:00:00.000001       1 controller.go:90] Operation cannot be fulfilled on deployments.apps "web": the object has been modified; please apply your changes to the latest version and try again',
  severity: 'info',
  lasting: 'warning',
  role: 'noise',
  reads: {
    pattern: /the object has been modified; please apply/,
  },
};
