import { valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { describedTemplate, templateOf, type PodTemplate } from '../parts/pod-spec';
import { flagOf, integerOf, listIn, objectOf, objectsOf, textOf, timeOf } from '../values';
import type { KindReader } from './kind';

export interface CronJob extends Common<'CronJob'> {
  readonly schedule?: string;
  readonly isSuspended?: boolean;
  readonly template?: PodTemplate;
  readonly active?: number;
  readonly lastScheduledMs?: number;
  readonly lastSucceededMs?: number;
}

export const cronJob: KindReader<CronJob> = {
  kind: 'CronJob',
  groups: ['batch'],
  shortNames: ['cj'],
  document: ({ spec, status }) => ({
    schedule: textOf(spec.schedule),
    isSuspended: flagOf(spec.suspend) ?? false,
    template: templateOf(objectOf(objectOf(spec.jobTemplate).spec).template),
    active: status && objectsOf(status.active).length,
    lastScheduledMs: timeOf(status?.lastScheduleTime),
    lastSucceededMs: timeOf(status?.lastSuccessfulTime),
  }),
  description: {
    field: /^Schedule$/,
    read: (root) => ({
      schedule: valueIn(root, 'Schedule'),
      isSuspended: flagOf(valueIn(root, 'Suspend')),
      template: describedTemplate(root),
      active: listIn(valueIn(root, 'Active Jobs'))?.length,
      lastScheduledMs: timeOf(valueIn(root, 'Last Schedule Time')),
    }),
  },
  table: {
    columns: /^SCHEDULE (?:TIMEZONE )?SUSPEND/,
    read: (row) => ({
      schedule: row.SCHEDULE,
      isSuspended: flagOf(row.SUSPEND),
      active: integerOf(row.ACTIVE),
    }),
  },
};
