import { isLive } from '../../../cluster/checks/objects';
import { conditionOf } from '../../../cluster/health/conditions';
import { namespaced } from '../../../facts/subject';
import { joinParts } from '../../../text/phrases';
import { checking } from '../../check';
import { command } from '../../command';
import type { Rule } from '../../rule';
import { nameOf, titleOf } from '../../titles';

const ENDINGS: Readonly<Record<string, string>> = {
  BackoffLimitExceeded: 'it ran out of retries',
  DeadlineExceeded: 'it ran out of time',
  PodFailurePolicy: 'its pod failure policy ended it',
};

export const jobFailed: Rule = {
  id: 'job-failed',
  title: 'A Job has failed',
  meaning:
    'The Job ran out of retries or of time, and starts no more pods. A Helm hook that fails in this way fails its release.',
  nextStep: "Read the logs of the Job's pods. Those of a Job that ran out of time may be gone.",
  headline: ({ subject, reason }) => [`${nameOf(subject, 'A Job')} has failed`, reason],
  advice: ({ subject }) => command`kubectl describe job ${subject}`,
  sample:
    'I0314 09:00:00.000001       1 event.go:376] "Event occurred" object="shop/migrate" kind="Job" type="Warning" reason="BackoffLimitExceeded" message="Job has reached the specified backoff limit"',
  severity: 'error',
  course: 'once',
  breaks: ['service'],
  follows: ({ entity }, cluster) => ['admission', ...cluster.podsOf(entity)],
  reads: {
    pattern:
      /Job has reached the specified backoff limit|Job was active longer than specified deadline|matching FailJob rule|Job has (?:exceeded the specified maximal number of )?failed indexes/,
    subject: namespaced('Job', 'object'),
  },
  check: checking('Job', (known, cluster) => {
    const failed = conditionOf(known.object, 'Failed');
    if (!isLive(known.object) || failed?.status !== 'True') return undefined;
    const entity = cluster.entityOf(known);
    return {
      title: joinParts([`${titleOf(entity)} has failed`, ENDINGS[failed.reason ?? '']], ': '),
      reason: failed.message,
      sinceMs: failed.sinceMs,
      // A CronJob's next run may have gone well.
      isHistory: cluster.ownerOf(entity)?.kind === 'CronJob',
    };
  }),
};
