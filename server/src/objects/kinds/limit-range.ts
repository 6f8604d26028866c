import { groups } from 'd3-array';
import { linesOf, rowsIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { resourcesOf, type Resources } from '../parts/quantity';
import { objectsOf, textOf } from '../values';
import type { KindReader } from './kind';

export interface Limit {
  /** `Container`, `Pod` or `PersistentVolumeClaim` */
  readonly type: string;
  readonly min: Resources;
  readonly max: Resources;
  readonly defaultRequest: Resources;
  readonly defaultLimit: Resources;
  readonly maxRatio: Resources;
}

export interface LimitRange extends Common<'LimitRange'> {
  readonly limits?: readonly Limit[];
}

export const limitRange: KindReader<LimitRange> = {
  kind: 'LimitRange',
  groups: [''],
  shortNames: ['limits'],
  document: ({ spec }) => ({
    limits: objectsOf(spec.limits).map((limit) => ({
      type: textOf(limit.type) ?? '',
      min: resourcesOf(limit.min),
      max: resourcesOf(limit.max),
      defaultRequest: resourcesOf(limit.defaultRequest),
      defaultLimit: resourcesOf(limit.default),
      maxRatio: resourcesOf(limit.maxLimitRequestRatio),
    })),
  }),
  description: {
    field: /^Type\s+Resource\s+Min\s/,
    read: (root) => ({
      limits: groups(rowsIn(linesOf(root)) ?? [], ([type = '']) => type).map(([type, rows]) => {
        const column = (at: number): Resources =>
          resourcesOf(Object.fromEntries(rows.map((row) => [row[1] ?? '', row[at]])));
        return {
          type,
          min: column(2),
          max: column(3),
          defaultRequest: column(4),
          defaultLimit: column(5),
          maxRatio: column(6),
        };
      }),
    }),
  },
};
