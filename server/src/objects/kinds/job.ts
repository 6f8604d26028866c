import type { Common } from '../parts/common';
import type { PodTemplate } from '../parts/pod-spec';
import type { Selector } from '../parts/selector';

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
