import type { Common, ServiceReference } from '../parts/common';

/** Whether it works is its condition `Available`. */
export interface ApiService extends Common<'APIService'> {
  /** Missing where the API server serves it itself. */
  readonly service?: ServiceReference;
}
