import type { Common } from '../parts/common';

/** A row of `crictl ps`. Its name is the container's id, since each attempt has a row. */
export interface RuntimeContainer extends Common<'RuntimeContainer'> {
  readonly container: string;
  readonly pod?: string;
  readonly node?: string;
  /** `Running`, `Exited`, `Created` or `Unknown` */
  readonly state: string;
  readonly attempt?: number;
}
