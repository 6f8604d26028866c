import type { Common } from '../parts/common';

/** Its values are never kept. */
export interface ConfigMap extends Common<'ConfigMap'> {
  readonly keys?: readonly string[];
}
