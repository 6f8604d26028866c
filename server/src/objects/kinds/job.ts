import { valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { describedTemplate, templateOf, type PodTemplate } from '../parts/pod-spec';
import { selectorIn, selectorOf, type Selector } from '../parts/selector';
import { ageOf, countsIn, flagOf, integerOf, secondsOf, timeOf } from '../values';
import type { KindReader } from './kind';

export interface Job extends Common<'Job'> {
  readonly selector?: Selector;
  readonly template?: PodTemplate;
  readonly completions?: number;
  readonly parallelism?: number;
  readonly backoffLimit?: number;
  readonly deadlineMs?: number;
  readonly isSuspended?: boolean;
  readonly active?: number;
  readonly succeeded?: number;
  readonly failed?: number;
  readonly startedMs?: number;
  readonly completedMs?: number;
}

export const job: KindReader<Job> = {
  kind: 'Job',
  groups: ['batch'],
  document({ spec, status }) {
    const count = (key: string): number | undefined => status && (integerOf(status[key]) ?? 0);
    return {
      selector: selectorOf(spec.selector),
      template: templateOf(spec.template),
      completions: integerOf(spec.completions),
      parallelism: integerOf(spec.parallelism),
      backoffLimit: integerOf(spec.backoffLimit),
      deadlineMs: secondsOf(spec.activeDeadlineSeconds),
      isSuspended: flagOf(spec.suspend) ?? false,
      active: count('active'),
      succeeded: count('succeeded'),
      failed: count('failed'),
      startedMs: timeOf(status?.startTime),
      completedMs: timeOf(status?.completionTime),
    };
  },
  description: {
    field: /^Parallelism$/,
    read(root) {
      const { running, active = running, succeeded, failed } = countsIn(valueIn(root, 'Pods Statuses'));
      return {
        selector: selectorIn(valueIn(root, 'Selector')),
        template: describedTemplate(root),
        completions: integerOf(valueIn(root, 'Completions')),
        parallelism: integerOf(valueIn(root, 'Parallelism')),
        backoffLimit: integerOf(valueIn(root, 'Backoff Limit')),
        deadlineMs: ageOf(valueIn(root, 'Active Deadline Seconds')),
        isSuspended: flagOf(valueIn(root, 'Suspend')),
        active,
        succeeded,
        failed,
        startedMs: timeOf(valueIn(root, 'Start Time')),
        completedMs: timeOf(valueIn(root, 'Completed At')),
      };
    },
  },
  table: {
    columns: /^(?:STATUS )?COMPLETIONS/,
    read({ STATUS: type, COMPLETIONS, SELECTOR }) {
      const [succeeded, completions] = COMPLETIONS?.split(/[/ ]/).map(integerOf) ?? [];
      return {
        selector: selectorIn(SELECTOR),
        succeeded,
        completions,
        isSuspended: type ? type === 'Suspended' : undefined,
        conditions: type === 'Complete' || type === 'Failed' ? [{ type, status: 'True' }] : undefined,
      };
    },
  },
};
