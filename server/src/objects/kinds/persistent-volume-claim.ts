import type { Common } from '../parts/common';
import type { Quantity } from '../parts/quantity';
import type { Selector } from '../parts/selector';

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
