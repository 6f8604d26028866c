import type { Workload } from '../parts/workload';

export interface DaemonSet extends Workload<'DaemonSet'> {
  readonly misscheduled?: number;
}
