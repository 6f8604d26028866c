import type { Common } from '../parts/common';

/** Only its name, and only from a table. No document or description of a Secret is read. */
export type Secret = Common<'Secret'>;
