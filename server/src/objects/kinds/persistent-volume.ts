import type { Common } from '../parts/common';
import type { Quantity } from '../parts/quantity';
import type { NodeSelectorTerm } from '../parts/selector';
import type { Volume } from '../parts/volume';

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
