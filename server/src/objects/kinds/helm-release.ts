import type { Common } from '../parts/common';

/** Its values and notes are never kept. */
export interface HelmRelease extends Common<'HelmRelease'> {
  /** `deployed`, `failed`, `pending-install`… */
  readonly status: string;
  readonly description?: string;
  readonly revision?: number;
  /** Only where the zone is stated. */
  readonly deployedMs?: number;
}
