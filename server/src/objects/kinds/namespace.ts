import type { Common } from '../parts/common';

export interface Namespace extends Common<'Namespace'> {
  readonly phase?: string;
}
