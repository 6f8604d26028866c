import { entryOf } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { objectOf } from '../values';
import type { KindReader } from './kind';

/** Its values are never kept. */
export interface ConfigMap extends Common<'ConfigMap'> {
  readonly keys?: readonly string[];
}

export const configMap: KindReader<ConfigMap> = {
  kind: 'ConfigMap',
  groups: [''],
  shortNames: ['cm'],
  document: ({ root }) => ({
    keys: [root.data, root.binaryData].flatMap((data) => Object.keys(objectOf(data))),
  }),
  description: {
    field: /^Data$/,
    read: (root) => ({ keys: entryOf(root, 'Data')?.entries.map(({ key }) => key) }),
  },
  table: { columns: /^DATA AGE/, read: (row) => ({ keys: row.DATA === '0' ? [] : undefined }) },
};
