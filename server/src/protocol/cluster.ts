import type { Spot } from './basics';

/** A workload, a pod or a node. */
export interface OverviewEntity {
  readonly kind: string;
  readonly name: string;
  /** With its namespace. */
  readonly fullName: string;
  readonly health: 'well' | 'unwell' | 'gone' | 'unknown';
  /** As `kubectl get` gives it: `CrashLoopBackOff`, or `0/1` for a workload. */
  readonly status: string | undefined;
  /** Where it is described, if it is. */
  readonly object: Spot | undefined;
  /** The paths of its own. */
  readonly logs: readonly string[];
  readonly pods: EntityList;
}

export interface EntityList {
  /** The unwell first. */
  readonly first: readonly OverviewEntity[];
  readonly count: number;
  readonly unwell: number;
}

export interface OverviewCluster {
  /** Those with an unwell member first. A member is a workload, or a pod that has none. */
  readonly namespaces: readonly { readonly name: string; readonly members: EntityList }[];
  readonly nodes: EntityList;
}
