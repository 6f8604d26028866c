// From what a reader types to the entities of the cluster.
import type { Entity } from '../cluster/entity';
import { didYouMean, nearestTo, quoted } from '../config/wording';
import { distinctSubjects, fullNameOf, imageNamed, type Subject } from '../facts/subject';
import type { LogModel } from '../model/log-model';
import { allSourcesOf } from '../model/record-source';
import { readerNamed, resourceOf } from '../objects/kinds/names';
import { UserError } from '../user-error';

export interface TypedName {
  /** As the cluster spells it. */
  readonly kind: string | undefined;
  /** All that follows the kind: `NAME` or `NAMESPACE/NAME`. */
  readonly rest: string;
}

/** Kinds that no object has. A name alone does not mean one of the first two, since every workload has them. */
const PART_KINDS = ['Container', 'Process'];
const OWN_KINDS = [...PART_KINDS, 'Workload', 'Component', 'Image', 'Webhook', 'Task'];
const MAX_CHOICES = 5;

/** The cluster's entities, and the pods that only a prefix on their lines names. */
function namedIn(model: LogModel): Entity[] {
  const { cluster } = model;
  const writers = allSourcesOf(model).flatMap(({ namespace, pod }) =>
    pod ? { kind: 'Pod', namespace, name: pod } : [],
  );
  const others = distinctSubjects(writers.filter((pod) => !cluster.find(pod)));
  return [...cluster.entities, ...others.map((pod) => ({ ...pod, id: qualifiedNameOf(pod) }))];
}

/** `Pod/shop/web-1`, which `entityNamed` takes back. */
export function qualifiedNameOf(subject: Subject): string {
  return `${subject.kind}/${fullNameOf(subject)}`;
}

/** By any name that kubectl takes for it. */
export function kindNamed({ cluster }: LogModel, word: string): string | undefined {
  const kinds = new Set([...cluster.entities.map(({ kind }) => kind), ...OWN_KINDS]);
  return readerNamed(word)?.kind ?? [...kinds].find((kind) => resourceOf(kind) === resourceOf(word));
}

/** A namespace may be called as a kind is. If it has something of that name, the namespace is meant. */
export function parseName(model: LogModel, typed: string): TypedName {
  const text = typed.trim();
  const [first = '', ...others] = text.split('/');
  const isInNamespace = namedIn(model).some((entity) => fullNameOf(entity) === text);
  const kind = others.length > 0 && !isInNamespace ? kindNamed(model, first) : undefined;
  return { kind, rest: kind ? others.join('/') : text };
}

/** From `KIND/NAMESPACE/NAME`, `KIND/NAME`, `NAMESPACE/NAME`, `NAME` or an image. */
export function entitiesNamed(model: LogModel, typed: string): Entity[] {
  const { kind, rest } = parseName(model, typed);
  const image = imageNamed(rest).name;
  return namedIn(model).filter(
    (entity) =>
      (kind ? entity.kind === kind : !PART_KINDS.includes(entity.kind)) &&
      (entity.kind === 'Image' ? entity.name === image : entity.name === rest || fullNameOf(entity) === rest),
  );
}

/** A name that means none, or several, is a `UserError`. */
export function entityNamed(model: LogModel, typed: string): Entity {
  const entities = entitiesNamed(model, typed);
  const [only, another] = entities;
  if (!only) throw unknownName(model, typed);
  if (!another) return only;
  const choices = entities.slice(0, MAX_CHOICES).map(qualifiedNameOf);
  throw new UserError(`${quoted(typed)} names ${entities.length} things.${didYouMean(choices)}`);
}

export function unknownName(model: LogModel, typed: string): UserError {
  const { kind, rest } = parseName(model, typed);
  const all = namedIn(model).filter(
    (entity) => ![...PART_KINDS, 'Cluster'].includes(entity.kind) || entity.kind === kind,
  );
  const ofKind = all.filter((entity) => entity.kind === kind);
  const spell = [({ name }: Entity) => name, fullNameOf][rest.split('/').length - 1] ?? qualifiedNameOf;
  const nearest = nearestTo(rest, ofKind.length > 0 ? ofKind : all, spell).map(qualifiedNameOf);
  return new UserError(`Nothing in the input is called ${quoted(typed)}.${didYouMean(nearest)}`);
}
