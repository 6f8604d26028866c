import { adviceOnFailure } from '../../failure-advice';
import { etcdIfItGaveUp } from '../../leads';
import type { Rule } from '../../rule';

export const failedStart: Rule = {
  id: 'failed-start',
  title: 'The process failed to start',
  meaning: 'The process exited with an error before it was ready to serve.',
  nextStep: 'Fix what the error names: usually a flag, a file or a dependency that is down.',
  headline: ({ who }) => `${who} failed to start`,
  advice: adviceOnFailure,
  sample: [
    'I0314 09:00:00.000001       1 options.go:263] external host was not specified, using 192.0.2.10',
    'E0314 09:00:00.000001       1 run.go:72] "command failed" err="error creating storage factory: context deadline exceeded"',
  ].join('\n'),
  severity: 'error',
  course: 'once',
  follows: etcdIfItGaveUp,
  reads: {
    splitsBy: 'template',
  },
};
