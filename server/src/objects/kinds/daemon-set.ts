import { valueIn } from '../descriptions/entry';
import { selectorIn } from '../parts/selector';
import { describedWorkload, workloadOf, type Workload } from '../parts/workload';
import { integerOf, labelsIn } from '../values';
import type { KindReader } from './kind';

export interface DaemonSet extends Workload<'DaemonSet'> {
  readonly misscheduled?: number;
}

export const daemonSet: KindReader<DaemonSet> = {
  kind: 'DaemonSet',
  groups: ['apps', 'extensions'],
  shortNames: ['ds'],
  document(document) {
    const { status } = document;
    const count = (key: string): number | undefined => status && (integerOf(status[key]) ?? 0);
    return {
      ...workloadOf(document),
      desired: count('desiredNumberScheduled'),
      current: count('currentNumberScheduled'),
      ready: count('numberReady'),
      available: count('numberAvailable'),
      updated: count('updatedNumberScheduled'),
      misscheduled: count('numberMisscheduled'),
    };
  },
  description: {
    field: /^Desired Number of Nodes Scheduled$/,
    read(root) {
      const count = (key: string): number | undefined => integerOf(valueIn(root, key));
      const { template, ...workload } = describedWorkload(root);
      const nodeSelector = labelsIn(valueIn(root, 'Node-Selector'));
      return {
        ...workload,
        template: template && { ...template, spec: { ...template.spec, nodeSelector } },
        desired: count('Desired Number of Nodes Scheduled'),
        current: count('Current Number of Nodes Scheduled'),
        available: count('Number of Nodes Scheduled with Available Pods'),
        updated: count('Number of Nodes Scheduled with Up-to-date Pods'),
        misscheduled: count('Number of Nodes Misscheduled'),
      };
    },
  },
  table: {
    columns: /^DESIRED CURRENT READY UP-TO-DATE/,
    read: (row) => ({
      selector: selectorIn(row.SELECTOR),
      desired: integerOf(row.DESIRED),
      current: integerOf(row.CURRENT),
      ready: integerOf(row.READY),
      available: integerOf(row.AVAILABLE),
      updated: integerOf(row['UP-TO-DATE']),
    }),
  },
};
