import { entryOf, type Entry } from '../descriptions/entry';
import { quantityOf } from '../parts/quantity';
import { accessModesIn } from '../parts/volume';
import { describedWorkload, workloadOf, type Workload } from '../parts/workload';
import { countsIn, integerOf, objectOf, objectsOf, textOf } from '../values';
import type { KindReader } from './kind';
import { claimSpecOf, type ClaimSpec } from './persistent-volume-claim';

export interface StatefulSet extends Workload<'StatefulSet'> {
  readonly serviceName?: string;
  readonly podManagementPolicy?: string;
  readonly claimTemplates?: readonly (ClaimSpec & { readonly name: string })[];
}

export const statefulSet: KindReader<StatefulSet> = {
  kind: 'StatefulSet',
  groups: ['apps'],
  shortNames: ['sts'],
  document: (document) => ({
    ...workloadOf(document),
    // Older versions do not count it.
    available: integerOf(document.status?.availableReplicas),
    serviceName: textOf(document.spec.serviceName) ?? '',
    podManagementPolicy: textOf(document.spec.podManagementPolicy) ?? 'OrderedReady',
    claimTemplates: objectsOf(document.spec.volumeClaimTemplates).map(({ metadata, spec }) => ({
      name: textOf(objectOf(metadata).name) ?? '',
      ...claimSpecOf(objectOf(spec)),
    })),
  }),
  description: {
    field: /^Update Strategy$/,
    read: (root) => ({ ...describedWorkload(root), claimTemplates: describedClaimTemplates(root) }),
  },
  table: {
    columns: /^READY AGE/,
    read: (row) => ({ ready: countsIn(row.READY)[0], desired: countsIn(row.READY)[1] }),
  },
};

function describedClaimTemplates(root: Entry): StatefulSet['claimTemplates'] {
  const entries = entryOf(root, 'Volume Claims')?.entries;
  const valuesOf = (wanted: string): string[] =>
    entries?.filter(({ key }) => key === wanted).map(({ value }) => value) ?? [];
  const [classes, sizes, modes] = ['StorageClass', 'Capacity', 'Access Modes'].map(valuesOf);
  return (
    entries &&
    valuesOf('Name').map((name, at) => ({
      name,
      // No class and the default class print alike.
      storageClass: textOf(classes?.[at]),
      request: quantityOf(sizes?.[at]),
      accessModes: accessModesIn(modes?.[at]),
    }))
  );
}
