// Names to entities, in one place. Namesakes in another namespace, or of another kind, stay apart.
import { withoutGeneratedSuffix } from '../facts/generated-names';
import type { Subject } from '../facts/subject';
import type { ApiObject } from '../objects/kinds';
import {
  containerIn,
  containerNameOf,
  isWorkload,
  withoutContainer,
  WORKLOAD_KINDS,
  type Entity,
} from './entity';
import type { Inventory, Known } from './inventory/inventory';
import { MultiMap } from './multi-map';

export function subjectOf(object: ApiObject): Subject {
  const namespace = 'namespace' in object ? object.namespace || undefined : undefined;
  return {
    kind: object.kind === 'Other' ? object.realKind : object.kind,
    namespace,
    name: 'name' in object ? object.name : '',
  };
}

/** Every entity, with its object and its owner. One that is first named later is added then. */
export class Registry {
  private readonly byId = new Map<string, Entity>();
  private readonly byKind = new MultiMap<string, Entity>();
  private readonly byName = new MultiMap<string, Entity>();
  private readonly objects = new Map<Entity, Known>();
  private readonly owners = new Map<Entity, Entity>();
  private readonly parts = new MultiMap<Entity, Entity>();

  constructor(inventory: Inventory, mentions: readonly Subject[]) {
    const known = inventory.objects.filter(({ object }) => object.kind !== 'RuntimeContainer');
    for (const one of known) this.objects.set(this.add(subjectOf(one.object)), one);
    // An Event may be all that tells of a Job, which its pods must find by name.
    for (const one of mentions) if (one.kind !== 'Workload' && isWorkload(one)) this.add(one);
    for (const entity of this.all) this.findOwner(entity);
    for (const { object } of inventory.all('Pod'))
      for (const { name } of object.statuses?.length ? object.statuses : (object.spec.containers ?? []))
        this.resolve(containerIn(subjectOf(object), name));
    // Those with a namespace come first, so that the others can be found by name.
    for (const mention of mentions) if (mention.namespace) this.resolve(mention);
  }

  get all(): Entity[] {
    return [...this.byId.values()];
  }

  /** A name without a namespace is that of its only namesake, if it has just one. */
  find(subject: Subject): Entity | undefined {
    if (subject.kind === 'Workload') return this.findWorkload(subject);
    const exact = this.byId.get(idOf(subject));
    if (exact || subject.namespace) return exact;
    const [only, another] = this.byName.get(`${subject.kind} ${subject.name}`);
    return another ? undefined : only;
  }

  resolve(subject: Subject): Entity {
    const container = containerNameOf(subject);
    const placed =
      container === undefined ? subject : containerIn(this.resolve(withoutContainer(subject)), container);
    const found = this.find(placed);
    if (found) return found;
    const entity = this.add(
      placed.kind === 'Workload' ? { ...placed, name: withoutGeneratedSuffix(placed) } : placed,
    );
    this.findOwner(entity);
    return entity;
  }

  ofKind(kind: string): readonly Entity[] {
    return this.byKind.get(kind);
  }

  objectOf(entity: Entity): Known | undefined {
    return this.objects.get(entity);
  }

  ownerOf(entity: Entity): Entity | undefined {
    return this.owners.get(entity);
  }

  /** What it owns: a Deployment's ReplicaSets, their pods, a pod's containers. */
  partsOf(entity: Entity): readonly Entity[] {
    return this.parts.get(entity);
  }

  /** Itself, and then each owner. */
  lineageOf(entity: Entity): Entity[] {
    const lineage = [entity];
    for (let owner = this.owners.get(entity); owner; owner = this.owners.get(owner)) lineage.push(owner);
    return lineage;
  }

  private add({ kind, namespace, name }: Subject): Entity {
    const id = idOf({ kind, namespace, name });
    const entity = this.byId.get(id) ?? { id, kind, namespace, name };
    if (this.byId.has(id)) return entity;
    this.byId.set(id, entity);
    this.byKind.add(kind, entity);
    this.byName.add(`${kind} ${name}`, entity);
    return entity;
  }

  private findWorkload(subject: Subject): Entity | undefined {
    for (const name of new Set([subject.name, withoutGeneratedSuffix(subject)])) {
      for (const kind of [...WORKLOAD_KINDS, 'Workload']) {
        const found = this.byId.get(idOf({ kind, namespace: subject.namespace, name }));
        if (found) return found;
      }
    }
    return undefined;
  }

  private findOwner(entity: Entity): void {
    const named = this.ownerNamedBy(entity);
    const owner = named && this.resolve(named);
    // Owner references may form a cycle.
    if (!owner || this.lineageOf(owner).includes(entity)) return;
    this.owners.set(entity, owner);
    this.parts.add(owner, entity);
  }

  private ownerNamedBy(entity: Entity): Subject | undefined {
    const { kind, namespace, name } = entity;
    if (kind === 'Container') return withoutContainer(entity);
    const object = this.objects.get(entity)?.object;
    const owners = object && 'owners' in object ? object.owners : undefined;
    // A static pod names its node as its owner.
    if (owners) return owners[0] && owners[0].kind !== 'Node' ? { ...owners[0], namespace } : undefined;
    const stem = withoutGeneratedSuffix(entity);
    if (stem === name || kind === 'Workload') return undefined;
    if (kind === 'ReplicaSet')
      return (
        this.findWorkload({ kind, namespace, name: stem }) ?? { kind: 'Deployment', namespace, name: stem }
      );
    if (kind === 'Job') return { kind: 'CronJob', namespace, name: stem };
    const parent = { kind: 'Workload', namespace, name: name.slice(0, name.lastIndexOf('-')) };
    return this.findWorkload(parent) ?? { ...parent, name: stem };
  }
}

function idOf({ kind, namespace, name }: Subject): string {
  return namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`;
}
