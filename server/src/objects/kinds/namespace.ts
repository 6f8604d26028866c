import { valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { textOf } from '../values';
import type { KindReader } from './kind';

export interface Namespace extends Common<'Namespace'> {
  readonly phase?: string;
}

export const namespace: KindReader<Namespace> = {
  kind: 'Namespace',
  groups: [''],
  shortNames: ['ns'],
  isClusterScoped: true,
  document: ({ status }) => ({ phase: textOf(status?.phase) }),
  description: {
    field: /^(?:No resource quota\.|Resource Quotas)$/,
    read: (root) => ({ phase: valueIn(root, 'Status') }),
  },
  table: { columns: /^STATUS AGE(?: LABELS)?$/, read: (row) => ({ phase: row.STATUS }) },
};
