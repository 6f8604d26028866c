import { selectorIn } from '../parts/selector';
import { describedWorkload, workloadOf, type Workload } from '../parts/workload';
import { integerOf } from '../values';
import type { KindReader } from './kind';

export type ReplicaSet = Workload<'ReplicaSet'>;

export const replicaSet: KindReader<ReplicaSet> = {
  kind: 'ReplicaSet',
  groups: ['apps', 'extensions'],
  shortNames: ['rs'],
  document: (document) => ({ ...workloadOf(document), updated: undefined }),
  description: { field: /^Pods Status$/, read: describedWorkload },
  table: {
    columns: /^DESIRED CURRENT READY AGE/,
    read: (row) => ({
      selector: selectorIn(row.SELECTOR),
      desired: integerOf(row.DESIRED),
      current: integerOf(row.CURRENT),
      ready: integerOf(row.READY),
    }),
  },
};
