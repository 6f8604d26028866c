import type { DataReference } from './container';
import type { Quantity } from './quantity';

export interface Volume {
  readonly name: string;
  /** The API's field: `persistentVolumeClaim`, `secret`, `configMap`, `projected`, `hostPath`, `emptyDir`, `csi`, `nfs`… */
  readonly type: string;
  readonly claim?: string;
  /** Of a `secret`, `configMap` or `projected` volume. */
  readonly sources?: readonly DataReference[];
  /** On the host, or on an NFS server. */
  readonly path?: string;
  readonly hostPathType?: string;
  readonly server?: string;
  readonly driver?: string;
  readonly medium?: string;
  readonly sizeLimit?: Quantity;
  readonly isReadOnly?: boolean;
}
