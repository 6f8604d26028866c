import type { Common } from '../parts/common';
import type { KindReader } from './kind';

/** Only its name, and only from a table. No document or description of a Secret is read. */
export type Secret = Common<'Secret'>;

export const secret: KindReader<Secret> = {
  kind: 'Secret',
  groups: [''],
  table: { columns: /^TYPE DATA AGE/, read: () => ({}) },
};
