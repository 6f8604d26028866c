import type { Common } from '../parts/common';
import type { Resources } from '../parts/quantity';

export interface ResourceQuota extends Common<'ResourceQuota'> {
  readonly hard?: Resources;
  readonly used?: Resources;
  readonly scopes?: readonly string[];
}
