// What a story is about: an entity and what it owns, or else a name that only records have.
import { containerNameOf, isWorkload, withoutContainer, type Entity } from '../../../cluster/entity';
import type { LogModel } from '../../../model/log-model';
import { entitiesNamed, parseName } from '../../entity-names';
import { parseTarget, type Target } from './mentions';

export interface StorySubject {
  readonly targets: readonly Target[];
  /** The UIDs and container ids that its objects give. */
  readonly ids: readonly string[];
  /** The cluster has it, whether or not any record names it. */
  readonly isKnown: boolean;
}

/** A name that several things share, as a Service and its Deployment do, means them all. */
export function subjectOfStory(model: LogModel, typed: string): StorySubject {
  const { cluster } = model;
  const [entity, another] = entitiesNamed(model, typed);
  if (!entity || another) {
    const { kind, rest } = parseName(model, typed);
    return { targets: [{ ...parseTarget(rest), kind }], ids: [], isKnown: entity !== undefined };
  }
  const withParts = (one: Entity): Entity[] => [
    one,
    ...(isWorkload(one) ? cluster.partsOf(one).flatMap(withParts) : []),
  ];
  const entities = withParts(entity);
  const ids = entities.flatMap((one) => {
    const object = cluster.objectOf(cluster.podOf(one))?.object;
    const containerIds =
      object?.kind === 'Pod' ? (object.statuses ?? []).map(({ containerId }) => containerId) : [];
    return [object && 'uid' in object ? object.uid : undefined, ...containerIds].flatMap((id) => id || []);
  });
  return { targets: entities.map(targetOf), ids, isKnown: true };
}

function targetOf(entity: Entity): Target {
  if (entity.kind === 'Image')
    return { ...parseTarget(entity.name), namespace: undefined, name: entity.name, isImage: true };
  const { kind, namespace, name } = withoutContainer(entity);
  return {
    kind: kind === 'Workload' ? undefined : kind,
    namespace,
    name,
    container: containerNameOf(entity),
    isImage: false,
  };
}
