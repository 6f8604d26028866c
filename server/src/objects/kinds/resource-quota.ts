import { linesOf, rowsIn, valueIn } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { resourcesOf, type Resources } from '../parts/quantity';
import { listIn, objectOf, objectsOf, textOf, textsOf } from '../values';
import type { KindReader } from './kind';

export interface ResourceQuota extends Common<'ResourceQuota'> {
  readonly hard?: Resources;
  readonly used?: Resources;
  readonly scopes?: readonly string[];
}

export const resourceQuota: KindReader<ResourceQuota> = {
  kind: 'ResourceQuota',
  groups: [''],
  shortNames: ['quota'],
  document: ({ spec, status }) => ({
    hard: resourcesOf(status?.hard ?? spec.hard),
    used: status && resourcesOf(status.used),
    scopes: [
      ...textsOf(spec.scopes),
      ...objectsOf(objectOf(spec.scopeSelector).matchExpressions).flatMap(
        ({ scopeName }) => textOf(scopeName) ?? [],
      ),
    ],
  }),
  description: {
    field: /^Resource\s+Used\s+Hard$/,
    read: (root) => ({
      ...usageOf(rowsIn(linesOf(root)) ?? []),
      scopes: listIn(valueIn(root, 'Scopes') ?? ''),
    }),
  },
  table: {
    columns: /^(?:AGE )?REQUEST LIMIT/,
    read: (row) =>
      usageOf(
        `${row.REQUEST ?? ''}, ${row.LIMIT ?? ''}`.split(', ').map((usage) => usage.split(/: |\/(?=\d)/)),
      ),
  },
};

/** Each row has a resource, how much of it is used, and how much may be. */
export function usageOf(rows: readonly string[][]): Pick<ResourceQuota, 'hard' | 'used'> {
  const column = (at: number): Resources =>
    resourcesOf(Object.fromEntries(rows.map((row) => [row[0] ?? '', row[at]])));
  return { used: column(1), hard: column(2) };
}
