import type { Common } from '../parts/common';
import type { PodTemplate } from '../parts/pod-spec';

export interface CronJob extends Common<'CronJob'> {
  readonly schedule?: string;
  readonly isSuspended?: boolean;
  readonly template?: PodTemplate;
  readonly active?: number;
  readonly lastScheduledMs?: number;
  readonly lastSucceededMs?: number;
}
