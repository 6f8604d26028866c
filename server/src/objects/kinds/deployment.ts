import type { Workload } from '../parts/workload';

export interface Deployment extends Workload<'Deployment'> {
  readonly isPaused?: boolean;
  /** The ReplicaSet of its current template, which only a description names. '' if it has none. */
  readonly newReplicaSet?: string;
}
