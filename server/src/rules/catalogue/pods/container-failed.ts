import { podOf } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { theContainer } from '../../titles';

export const containerFailed: Rule = {
  id: 'container-failed',
  title: 'A container exited with an error',
  meaning:
    "The container's status shows an exit code other than zero, and no restart. A Job may have tried again in another pod.",
  nextStep: "Read the container's log.",
  headline: (particulars) => `${theContainer(particulars)} exited with an error`,
  advice: ({ pod }) => command`kubectl logs ${pod} --all-containers`,
  sample:
    '{"kind":"Pod","metadata":{"name":"web-0","namespace":"shop"},"status":{"phase":"Failed","containerStatuses":[{"name":"migrate","state":{"terminated":{"exitCode":1,"reason":"Error"}}}]}}',
  severity: 'warning',
  role: 'effect',
  course: 'once',
  breaks: ['running'],
  follows: ['running'],
  reads: {
    subject: podOf,
  },
};
