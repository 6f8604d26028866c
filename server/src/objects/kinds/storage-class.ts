import type { Common } from '../parts/common';

export interface StorageClass extends Common<'StorageClass'> {
  readonly provisioner?: string;
  /** `Immediate` or `WaitForFirstConsumer` */
  readonly bindingMode?: string;
  readonly isDefault?: boolean;
}
