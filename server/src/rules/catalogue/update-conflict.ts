import { defineRule } from '../rule';

export const updateConflict = defineRule({
  id: 'update-conflict',
  severity: 'info',
  title: 'An update met a newer version',
  meaning:
    'Two writers changed one object at once, and the loser reads it again and retries. This is how Kubernetes avoids lost updates.',
  nextStep: 'Nothing, unless it keeps happening: then two controllers are fighting over the object.',
  sample:
    'E0314 09:00:00.000001       1 controller.go:90] Operation cannot be fulfilled on deployments.apps "web": the object has been modified; please apply your changes to the latest version and try again',
  pattern: /the object has been modified; please apply/,
  mattersIfRepeated: true,
});
