import type { Workload } from '../parts/workload';

export type ReplicaSet = Workload<'ReplicaSet'>;
