import type { Common } from '../parts/common';
import type { Row } from '../tables/row';
import { integerOf, timeOf } from '../values';

/** Its values and notes are never kept. */
export interface HelmRelease extends Common<'HelmRelease'> {
  /** `deployed`, `failed`, `pending-install`… */
  readonly status: string;
  readonly description?: string;
  readonly revision?: number;
  /** Only where the zone is stated. */
  readonly deployedMs?: number;
}

export const RELEASE_LINE = /^\s{0,12}NAME: \S+\s*$/;

/** From the fields of `helm status`. Its time is the client's own, without a zone. */
export function releaseIn(fields: ReadonlyMap<string, string>): HelmRelease | undefined {
  const release = releaseInRow(Object.fromEntries(fields));
  return release && { ...release, view: 'description', description: fields.get('DESCRIPTION') };
}

export function releaseInRow({
  NAME: name,
  NAMESPACE: namespace,
  STATUS: status,
  REVISION,
  UPDATED,
}: Row): HelmRelease | undefined {
  if (!name || !status) return undefined;
  const deployedMs = timeOf(UPDATED?.split(' ').slice(0, 3).join(' '));
  return {
    kind: 'HelmRelease',
    view: 'row',
    namespace,
    name,
    status,
    revision: integerOf(REVISION),
    deployedMs,
  };
}
