import type { Common } from '../parts/common';

/** An object of any other kind, which counts through its conditions. */
export interface Other extends Common<'Other'> {
  /** `Certificate`, `HorizontalPodAutoscaler`, `PriorityClass`… */
  readonly realKind: string;
  readonly apiGroup?: string;
  readonly phase?: string;
}
