// A table, a manifest and a pasted Event may not say which namespace they are of. The other views may.
import { greatest, rollups } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import { kindOf, resourceOf } from '../../objects/kinds/names';

/** A name that so many namespaces have, as `default` is, tells nothing. */
const MAX_NAMESAKES = 20;

/** For each object, the namespace that it states, or else the one that it is most likely in. */
export function namespacesOf(objects: readonly { object: NamedObject; file: number }[]): string[] {
  const subjects = objects.map(({ object, file }) => {
    const { namespace, name } = object.kind === 'Event' ? object.about : object;
    const resource = resourceOf(object.kind === 'Event' ? object.about.kind : kindOf(object));
    // Manifests are applied together, and the rows of one file were asked for together.
    return { key: `${resource}/${name}`, namespace, company: object.view === 'manifest' ? -1 : file };
  });
  const stated = new Map<string, Set<string>>();
  for (const { key, namespace } of subjects)
    if (namespace !== undefined) stated.set(key, (stated.get(key) ?? new Set<string>()).add(namespace));
  const votes = subjects.flatMap(({ key, namespace, company }) =>
    namespace === undefined
      ? [...(stated.get(key) ?? [])].slice(0, MAX_NAMESAKES).map((vote) => ({ company, vote }))
      : [],
  );
  const usual = new Map(
    rollups(
      votes.filter(({ vote }) => vote),
      ({ length }) => length,
      ({ company }) => company,
      ({ vote }) => vote,
    ).map(([company, counts]) => [company, greatest(counts, ([, count]) => count)?.[0]]),
  );
  const inUse = new Set(subjects.flatMap(({ namespace }) => namespace || []));
  const [only] = inUse.size === 1 ? inUse : [];
  return subjects.map(({ key, namespace, company }, at) => {
    if (namespace !== undefined) return namespace;
    const [sole, another] = stated.get(key) ?? [];
    if (sole !== undefined && another === undefined) return sole;
    // An object of a kind that is not known may belong to no namespace.
    const { kind, view } = objects[at]?.object ?? {};
    return kind === 'Other' && view !== 'row' ? '' : (usual.get(company) ?? only ?? '');
  });
}
