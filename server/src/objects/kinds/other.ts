import { conditionsOf, type Common } from '../parts/common';
import type { Row } from '../tables/row';
import { textOf } from '../values';

/** An object of any other kind, which counts through its conditions. */
export interface Other extends Common<'Other'> {
  /** `Certificate`, `HorizontalPodAutoscaler`, `PriorityClass`… */
  readonly realKind: string;
  readonly apiGroup?: string;
  readonly phase?: string;
}

/** Custom resources tend to show their condition `Ready` in a column. */
export function otherInRow(
  row: Row,
  resource: string,
): Pick<Other, 'kind' | 'realKind' | 'apiGroup' | 'conditions'> {
  const [realKind = '', ...group] = resource.split('.');
  const ready = { type: 'Ready', status: row.READY, reason: row.REASON, message: row.MESSAGE ?? row.STATUS };
  return {
    kind: 'Other',
    realKind,
    apiGroup: textOf(group.join('.')),
    conditions: /^(?:True|False|Unknown)$/.test(row.READY ?? '') ? conditionsOf([ready]) : undefined,
  };
}
