import { namespaced } from '../../../facts/subject';
import { command } from '../../command';
import type { Rule } from '../../rule';

export const jobFailed: Rule = {
  id: 'job-failed',
  title: 'A Job has failed',
  meaning:
    'The Job ran out of retries or of time, and starts no more pods. A Helm hook that fails in this way fails its release.',
  nextStep: "Read the logs of the Job's pods. Those of a Job that ran out of time may be gone.",
  advice: ({ subject }) => command`kubectl describe job ${subject}`,
  sample:
    'I0314 09:00:00.000001       1 event.go:376] "Event occurred" object="shop/migrate" kind="Job" type="Warning" reason="BackoffLimitExceeded" message="Job has reached the specified backoff limit"',
  severity: 'error',
  course: 'once',
  breaks: ['service'],
  follows: ({ entity }, cluster) => ['admission', ...cluster.podsOf(entity)],
  reads: {
    pattern: /Job has reached the specified backoff limit|Job was active longer than specified deadline/,
    subject: namespaced('Job', 'object'),
  },
};
