import { valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { flagOf, objectOf, textOf } from '../values';
import type { KindReader } from './kind';

export interface StorageClass extends Common<'StorageClass'> {
  readonly provisioner?: string;
  /** `Immediate` or `WaitForFirstConsumer` */
  readonly bindingMode?: string;
  readonly isDefault?: boolean;
}

const DEFAULT_MARKS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
];

export const storageClass: KindReader<StorageClass> = {
  kind: 'StorageClass',
  groups: ['storage.k8s.io'],
  shortNames: ['sc'],
  isClusterScoped: true,
  document: ({ root }) => ({
    provisioner: textOf(root.provisioner),
    bindingMode: textOf(root.volumeBindingMode) ?? 'Immediate',
    isDefault: DEFAULT_MARKS.some((mark) => flagOf(objectOf(objectOf(root.metadata).annotations)[mark])),
  }),
  description: {
    field: /^IsDefaultClass$/,
    read: (root) => ({
      provisioner: valueIn(root, 'Provisioner'),
      bindingMode: valueIn(root, 'VolumeBindingMode'),
      isDefault: flagOf(valueIn(root, 'IsDefaultClass')),
    }),
  },
  table: {
    columns: /^PROVISIONER/,
    read: (row) => ({
      provisioner: row.PROVISIONER,
      bindingMode: row.VOLUMEBINDINGMODE,
      isDefault: row.NAME?.endsWith('(default)'),
    }),
  },
};
