import type { Common } from '../parts/common';
import type { Resources } from '../parts/quantity';

export interface Limit {
  /** `Container`, `Pod` or `PersistentVolumeClaim` */
  readonly type: string;
  readonly min: Resources;
  readonly max: Resources;
  readonly defaultRequest: Resources;
  readonly defaultLimit: Resources;
  readonly maxRatio: Resources;
}

export interface LimitRange extends Common<'LimitRange'> {
  readonly limits?: readonly Limit[];
}
