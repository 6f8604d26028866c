// A table, a manifest and a pasted Event may not say which namespace they are of. The other views may.
import { greatest, rollups } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import { kindOf, resourceOf } from '../../objects/kinds/names';

interface Subject {
  readonly key: string;
  readonly namespace: string | undefined;
}

/** A name that so many namespaces have, as `default` is, tells nothing. */
const MAX_NAMESAKES = 20;

/** For each object, the namespace that it states, or else the one that it is most likely in. */
export function namespacesOf(objects: readonly { object: NamedObject; file: number }[]): string[] {
  const subjects = objects.map(({ object, file }) => {
    // Manifests are applied together, and the rows of one file were asked for together.
    return { ...subjectOf(object), company: object.view === 'manifest' ? -1 : file };
  });
  const onNodes = objects
    .flatMap(({ object }) => (object.kind === 'Node' && object.pods) || [])
    .map((pod) => subject('Pod', pod));
  const stated = new Map<string, Set<string>>();
  for (const { key, namespace } of [...subjects, ...onNodes])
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

/** The object that a view tells of, and what it says of its namespace. */
function subjectOf(object: NamedObject): Subject {
  if (object.kind === 'Event') return subject(object.about.kind, object.about);
  if (object.kind === 'RuntimeContainer') return subject('Pod', { ...object, name: object.pod ?? '' });
  return subject(kindOf(object), object);
}

function subject(kind: string, { namespace, name }: Pick<NamedObject, 'namespace' | 'name'>): Subject {
  return { key: `${resourceOf(kind)}/${name}`, namespace };
}
