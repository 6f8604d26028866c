import type { JsonObject } from '../../scan/json-record';
import { linesIn, valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { quantityOf, type Quantity } from '../parts/quantity';
import { selectorOf, type Selector } from '../parts/selector';
import { accessModesIn } from '../parts/volume';
import { objectOf, textOf, textsOf } from '../values';
import type { KindReader } from './kind';

/** A description and a table show the modes only once the claim is bound, and never the request. */
export interface ClaimSpec {
  /** '' for none. */
  readonly storageClass?: string;
  /** In full: `ReadWriteOnce`. */
  readonly accessModes?: readonly string[];
  readonly volumeMode?: string;
  readonly request?: Quantity;
  readonly selector?: Selector;
  readonly volumeName?: string;
}

export interface PersistentVolumeClaim extends Common<'PersistentVolumeClaim'>, ClaimSpec {
  readonly phase?: string;
  readonly capacity?: Quantity;
  /** Pods, as a description names them. */
  readonly usedBy?: readonly string[];
}

export const persistentVolumeClaim: KindReader<PersistentVolumeClaim> = {
  kind: 'PersistentVolumeClaim',
  groups: [''],
  shortNames: ['pvc'],
  document({ spec, status }) {
    const claim = claimSpecOf(spec);
    return {
      ...claim,
      // Admission has given a live claim the default class, if there is one.
      storageClass: claim.storageClass ?? (status && ''),
      phase: textOf(status?.phase),
      capacity: quantityOf(objectOf(status?.capacity).storage),
    };
  },
  description: {
    field: /^(?:Access Modes|Used By)$/,
    read: (root) => ({
      storageClass: valueIn(root, 'StorageClass'),
      accessModes: accessModesIn(valueIn(root, 'Access Modes')),
      volumeMode: valueIn(root, 'VolumeMode'),
      volumeName: valueIn(root, 'Volume'),
      phase: valueIn(root, 'Status')?.split(' ')[0],
      capacity: quantityOf(valueIn(root, 'Capacity')),
      usedBy: linesIn(root, 'Used By', 'Mounted By'),
    }),
  },
  table: {
    columns: /^STATUS VOLUME CAPACITY/,
    read: (row) => ({
      storageClass: row.STORAGECLASS,
      accessModes: accessModesIn(row['ACCESS MODES']),
      volumeMode: row.VOLUMEMODE,
      volumeName: row.VOLUME,
      phase: row.STATUS,
      capacity: quantityOf(row.CAPACITY),
    }),
  },
};

export function claimSpecOf(spec: JsonObject): ClaimSpec {
  return {
    storageClass: spec.storageClassName === '' ? '' : textOf(spec.storageClassName),
    accessModes: textsOf(spec.accessModes),
    volumeMode: textOf(spec.volumeMode) ?? 'Filesystem',
    request: quantityOf(objectOf(objectOf(spec.resources).requests).storage),
    selector: selectorOf(spec.selector) ?? [],
    volumeName: textOf(spec.volumeName) ?? '',
  };
}
