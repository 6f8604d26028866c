import type { Common } from '../parts/common';
import type { Backends } from './endpoints';

export interface EndpointSlice extends Common<'EndpointSlice'>, Backends {
  readonly service?: string;
}
