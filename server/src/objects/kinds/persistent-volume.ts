import { entryOf, linesOf, valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { quantityOf, type Quantity } from '../parts/quantity';
import { nodeTermsOf, selectorIn, type NodeSelectorTerm } from '../parts/selector';
import { accessModesIn, describedVolume, volumeOf, type Volume } from '../parts/volume';
import { labelsOf, objectOf, textOf, textsOf } from '../values';
import type { KindReader } from './kind';

export interface PersistentVolume extends Common<'PersistentVolume'> {
  readonly phase?: string;
  readonly message?: string;
  /** '' for none. */
  readonly storageClass?: string;
  /** In full: `ReadWriteOnce`. */
  readonly accessModes?: readonly string[];
  readonly volumeMode?: string;
  readonly capacity?: Quantity;
  /** `namespace/name` of the claim that it is bound to or kept for, or ''. */
  readonly claim?: string;
  readonly claimUid?: string;
  readonly reclaimPolicy?: string;
  readonly nodeAffinity?: readonly NodeSelectorTerm[];
  readonly source?: Volume;
}

export const persistentVolume: KindReader<PersistentVolume> = {
  kind: 'PersistentVolume',
  groups: [''],
  shortNames: ['pv'],
  isClusterScoped: true,
  document({ spec, status }) {
    const { namespace, name, uid } = labelsOf(spec.claimRef);
    return {
      phase: textOf(status?.phase),
      message: textOf(status?.message),
      storageClass: textOf(spec.storageClassName) ?? '',
      accessModes: textsOf(spec.accessModes),
      volumeMode: textOf(spec.volumeMode) ?? 'Filesystem',
      capacity: quantityOf(objectOf(spec.capacity).storage),
      claim: name ? `${namespace ?? ''}/${name}` : '',
      claimUid: uid,
      reclaimPolicy: textOf(spec.persistentVolumeReclaimPolicy),
      nodeAffinity: nodeTermsOf(objectOf(spec.nodeAffinity).required),
      source: volumeOf(spec),
    };
  },
  description: {
    field: /^Reclaim Policy$/,
    read(root) {
      const [affinity, source] = [entryOf(root, 'Node Affinity'), entryOf(root, 'Source')];
      const terms = entryOf(affinity, 'Required Terms')?.entries ?? [];
      return {
        phase: valueIn(root, 'Status')?.split(' ')[0],
        message: textOf(valueIn(root, 'Message')),
        storageClass: valueIn(root, 'StorageClass'),
        accessModes: accessModesIn(valueIn(root, 'Access Modes')),
        volumeMode: valueIn(root, 'VolumeMode'),
        capacity: quantityOf(valueIn(root, 'Capacity')),
        claim: valueIn(root, 'Claim'),
        reclaimPolicy: valueIn(root, 'Reclaim Policy'),
        nodeAffinity:
          affinity &&
          terms.map((term) => ({ labels: selectorIn(linesOf(term).join('\n')) ?? [], fields: [] })),
        source: source && describedVolume(source, ''),
      };
    },
  },
  table: {
    columns: /^CAPACITY ACCESS MODES RECLAIM POLICY/,
    read: (row) => ({
      phase: row.STATUS,
      storageClass: row.STORAGECLASS,
      accessModes: accessModesIn(row['ACCESS MODES']),
      volumeMode: row.VOLUMEMODE,
      capacity: quantityOf(row.CAPACITY),
      claim: row.CLAIM,
      reclaimPolicy: row['RECLAIM POLICY'],
    }),
  },
};
