import type { Common } from '../parts/common';
import type { NamedObject } from '.';
import type { AnyReader } from './names';

/** A copy, which has no unset field and keeps none of its file's text in memory. */
export function detached<Object extends NamedObject>(object: Object): Object {
  return JSON.parse(JSON.stringify(object)) as Object;
}

/** Joins the fields that all kinds have with those that one kind's reader gave. */
export function build(
  reader: AnyReader,
  common: Omit<Common<string>, 'kind'>,
  own: object | undefined,
): NamedObject {
  const shown = Object.entries(own ?? {}).filter(([, value]) => value !== undefined);
  const namespace = reader.isClusterScoped ? '' : common.namespace;
  return { kind: reader.kind, ...common, namespace, ...Object.fromEntries(shown) } as NamedObject;
}
