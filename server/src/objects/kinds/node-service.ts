import type { Common } from '../parts/common';

/** A systemd unit on a node. Its name is `NODE/UNIT`, or the unit alone where nothing names the node. */
export interface NodeService extends Common<'NodeService'> {
  readonly node?: string;
  /** Without `.service`. */
  readonly unit: string;
  /** `loaded`, `not-found` or `masked` */
  readonly loadState?: string;
  readonly isEnabled?: boolean;
  /** `active`, `inactive`, `failed`, `activating` or `deactivating` */
  readonly activeState?: string;
  /** `running`, `dead`, `exited`, `auto-restart`… */
  readonly subState?: string;
  /** `exit-code`, `signal`, `oom-kill`… */
  readonly result?: string;
  /** Of its main process. */
  readonly exitStatus?: number;
  readonly signal?: string;
  /** Only where the zone is certain: `CST` is three of them. */
  readonly sinceMs?: number;
  /** The node's own clock at that moment, read as if it were UTC. */
  readonly sinceLocalMs?: number;
  readonly sinceAgeMs?: number;
}
