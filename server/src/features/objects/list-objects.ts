// The cluster's objects as plain rows, each with its health and the problems that it suffers from.
import { sort } from 'd3-array';
import { involvedIn } from '../../cluster/cluster';
import { withoutContainer, type Entity } from '../../cluster/entity';
import type { Health } from '../../cluster/health/observations';
import type { Known } from '../../cluster/inventory/inventory';
import { MultiMap } from '../../cluster/multi-map';
import { subjectOf } from '../../cluster/registry';
import { didYouMean, nearestTo, quoted } from '../../config/wording';
import { isProblem, victimsOf, type Finding } from '../../diagnosis/finding';
import { pathOf, type LogModel } from '../../model/log-model';
import { masked, type Mask } from '../../model/masking';
import type { NamedObject } from '../../objects/kinds';
import { kindOf, READERS, resourceOf } from '../../objects/kinds/names';
import { memoise } from '../../store/memoise';
import { UserError } from '../../user-error';
import { idOf } from '../finding-names';
import { cellsOf, type Cells } from './columns';

export interface ObjectRow {
  readonly kind: string;
  readonly namespace: string | null;
  readonly name: string;
  readonly health: Health;
  readonly columns: Cells;
  /** When the objects were collected. */
  readonly ageMs: number | null;
  /** The ids of its problems that are not known to be over. */
  readonly findings: readonly string[];
  readonly path: string;
  readonly line: number;
}

export interface ObjectQuery {
  readonly unwell?: boolean | undefined;
  /** By any name that kubectl takes. Events are listed only when they are asked for. */
  readonly kind?: string | undefined;
  readonly namespace?: string | undefined;
}

export interface ObjectList {
  readonly objects: readonly ObjectRow[];
  /** How many more meet the query. */
  readonly omitted: number;
  /** How many there are of the query's kind and namespace, well or not. */
  readonly total: number;
}

const FIRST_KINDS = [
  'Node',
  'Pod',
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'ReplicaSet',
  'Service',
];

/** Past the limit, the unwell are kept first. An unknown kind or namespace is a `UserError`. */
export function listObjects(model: LogModel, query: ObjectQuery, mask: Mask, limit = Infinity): ObjectList {
  const rows = chosenBy(model, query).map((known) => rowOf(model, known));
  const wanted = rows.filter(({ health }) => !query.unwell || health === 'unwell');
  const kept = sort(wanted, ({ health }) => health !== 'unwell').slice(0, limit);
  const objects = sort(
    kept,
    ({ kind }) => (FIRST_KINDS.includes(kind) ? FIRST_KINDS.indexOf(kind) : Infinity),
    ({ kind }) => kind,
    ({ namespace }) => namespace ?? '',
    ({ kind, name, ageMs }) => (kind === 'Event' ? -(ageMs ?? 0) : name),
  );
  return masked({ objects, omitted: wanted.length - kept.length, total: rows.length }, mask);
}

/** A warning that stands alone may be a mismatch that nothing meets. */
export function isSuffering({ severity, ongoing, causedBy }: Finding): boolean {
  return ongoing === true && (severity === 'error' || (severity === 'warning' && causedBy !== undefined));
}

export function isNamed(known: Known): known is Known<NamedObject> {
  return known.object.kind !== 'Task' && known.object.kind !== 'CiJob';
}

function chosenBy(
  { cluster: { inventory } }: LogModel,
  { kind, namespace }: ObjectQuery,
): Known<NamedObject>[] {
  const all = [...inventory.objects.filter(isNamed), ...inventory.events];
  const kinds = [
    ...new Set([...all.map(({ object }) => kindOf(object)), ...READERS.map((reader) => reader.kind)]),
  ];
  const wanted = kind === undefined ? undefined : kinds.find((one) => resourceOf(one) === resourceOf(kind));
  if (kind !== undefined && !wanted)
    throw new UserError(`${quoted(kind)} is not a kind.${didYouMean(nearestTo(kind, kinds, String))}`);
  const namespaces = [
    ...new Set(
      all.flatMap(({ object }) => (object.kind === 'Namespace' ? object.name : object.namespace) || []),
    ),
  ];
  if (namespace !== undefined && !namespaces.includes(namespace))
    throw new UserError(
      `The input has no namespace ${quoted(namespace)}.${didYouMean(nearestTo(namespace, namespaces, String))}`,
    );
  return all.filter(
    ({ object }) =>
      (wanted ? kindOf(object) === wanted : object.kind !== 'Event') &&
      (namespace === undefined || object.namespace === namespace),
  );
}

export function rowOf(model: LogModel, { object, place }: Known<NamedObject>): ObjectRow {
  const { cluster } = model;
  const isEvent = object.kind === 'Event';
  const about = isEvent ? withoutContainer(involvedIn(object)) : subjectOf(object);
  const entity = isEvent ? undefined : cluster.find(about);
  const problems = entity
    ? findingsAbout(model, entity).filter((one) => isProblem(one) && one.ongoing !== false)
    : [];
  const isFailing = isEvent ? object.type === 'Warning' : problems.some(isSuffering);
  const ageMs =
    (cluster.inventory.collectedMs ?? NaN) - ((isEvent ? object.lastMs : object.createdMs) ?? NaN);
  return {
    kind: kindOf(object),
    namespace: object.namespace || null,
    name: isEvent ? `${about.kind.toLowerCase()}/${about.name}` : object.name,
    health: isFailing ? 'unwell' : entity ? cluster.healthOf(entity) : 'unknown',
    columns: cellsOf(object),
    ageMs: ageMs >= 0 ? ageMs : ((isEvent ? object.lastAgeMs : object.ageMs) ?? null),
    findings: problems.map((finding) => idOf(model, finding)),
    path: pathOf(model, place),
    line: place.line + 1,
  };
}

/** Those that it suffers from, or in which it is at fault. A container's are its pod's too. */
export function findingsAbout(model: LogModel, entity: Entity): readonly Finding[] {
  return findingsByEntity(model).get(entity);
}

/** What suffers from it, and then what is at fault. */
export function entitiesIn({ cluster }: LogModel, finding: Finding): Entity[] {
  const atFault = finding.faults.flatMap(({ subject }) => (subject && cluster.find(subject)) ?? []);
  const all = [finding.lead.fault.entity, ...victimsOf(finding), ...atFault];
  return [...new Set(all.flatMap((entity) => [cluster.podOf(entity), entity]))];
}

const findingsByEntity = memoise((model: LogModel) => {
  const byEntity = new MultiMap<Entity, Finding>();
  for (const finding of model.findings)
    for (const entity of entitiesIn(model, finding)) byEntity.add(entity, finding);
  return byEntity;
});
