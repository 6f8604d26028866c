import type { Common } from '../parts/common';
import type { Row } from '../tables/row';
import { integerOf, spanOf, textOf } from '../values';

/** A row of `crictl ps`. Its name is the container's id, since each attempt has a row. */
export interface RuntimeContainer extends Common<'RuntimeContainer'> {
  readonly container: string;
  readonly pod?: string;
  readonly node?: string;
  /** `Running`, `Exited`, `Created` or `Unknown` */
  readonly state: string;
  readonly attempt?: number;
}

/** The kubelet names a Docker container `k8s_CONTAINER_POD_NAMESPACE_UID_ATTEMPT`. A sandbox is the container `POD`. */
const DOCKER_NAME = /^k8s_(?!POD_)([^_]+)_([^_]+)_([^_]+)_[^_]+_(\d+)$/;
const AGO = /^(?:Less than |About )?(an?|\d+) (second|minute|hour|day|week|month|year)s? ago$/;

export function runtimeContainerInRow(row: Row, node: string | undefined): RuntimeContainer | undefined {
  const [, container = row.NAME, pod = row.POD, namespace = row.NAMESPACE, attempt = row.ATTEMPT] =
    DOCKER_NAME.exec(row.NAMES ?? '') ?? [];
  const [name = '', state] = [row.CONTAINER ?? row['CONTAINER ID'], row.STATE ?? row.STATUS?.split(' ')[0]];
  if (!container || !state || !/^[\da-f]{12,64}$/.test(name)) return undefined;
  const [, count, unit = ''] = AGO.exec(row.CREATED ?? '') ?? [];
  return {
    kind: 'RuntimeContainer',
    view: 'row',
    namespace,
    name,
    container,
    pod: pod === 'unknown' ? undefined : textOf(pod),
    node,
    state: state === 'Up' ? 'Running' : state,
    attempt: integerOf(attempt),
    ageMs: count ? spanOf(`${integerOf(count) ?? 1} ${unit}`) : undefined,
  };
}
