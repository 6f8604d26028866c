import type { Common } from '../parts/common';

export interface ServiceAccount extends Common<'ServiceAccount'> {
  readonly imagePullSecrets?: readonly string[];
  readonly automountsToken?: boolean;
}
