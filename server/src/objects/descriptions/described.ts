// The tree of a description to its typed object.
import { soleResourceOf, type Context, type Found } from '../context';
import { objectInDocument } from '../documents/document';
import { build } from '../kinds/build';
import { readerNamed, READERS, type AnyReader } from '../kinds/names';
import { describedStatusEntries } from '../kinds/pod';
import { conditionsOf, keptAnnotations, type Common, type Condition } from '../parts/common';
import { labelsIn, listIn, timeOf } from '../values';
import { entryOf, linesIn, valueIn, type Entry } from './entry';
import { documentOf } from './generic';

/** Whose fields include these is of no kind with a type. */
const OTHER_KINDS_BY_FIELD = [
  ['Min replicas', 'HorizontalPodAutoscaler'],
  ['Allowed disruptions', 'PodDisruptionBudget'],
  ['GlobalDefault', 'PriorityClass'],
  ['Controller', 'IngressClass'],
] as const;
const CONDITION_FIELDS = new Map([
  ['LastHeartbeatTime', 'lastHeartbeatTime'],
  ['LastTransitionTime', 'lastTransitionTime'],
  ['LastProbeTime', 'lastProbeTime'],
]);
const CONDITION_CELL = /[A-Z][a-z]{2}, \d\d \w{3} \d{4} [\d:]{8} \S+|\S+/g;

export function foundInDescription(root: Entry, context: Context): Found | undefined {
  const { place } = root;
  const name = valueIn(root, 'Name') ?? context.name;
  if (!name) return undefined;
  const stated = valueIn(root, 'API Version') && valueIn(root, 'Kind');
  if (stated) {
    const object = objectInDocument(documentOf(root), stated, 'description');
    return object && { object: { ...object, labels: labelsIn(linesIn(root, 'Labels')?.join()) }, place };
  }
  const common = commonOf(root, name);
  const resource = soleResourceOf(context);
  const reader = readerOf(root) ?? readerNamed(resource ?? '');
  if (!reader) {
    const realKind = OTHER_KINDS_BY_FIELD.find(([field]) => entryOf(root, field))?.[1] ?? resource;
    return realKind ? { object: { kind: 'Other', ...common, realKind }, place } : undefined;
  }
  const own = reader.description?.read(root);
  const statuses = [
    ...describedStatusEntries(root, 'Init Containers'),
    ...describedStatusEntries(root, 'Containers'),
  ];
  return (
    own && { object: build(reader, common, own), place, statusPlaces: statuses.map(({ place }) => place) }
  );
}

function readerOf(root: Entry): AnyReader | undefined {
  // A Secret differs from a ConfigMap only by its type.
  if (entryOf(root, 'Data') && entryOf(root, 'Type')) return readerNamed('Secret');
  return READERS.find(({ description }) =>
    root.entries.some(({ key, text }) => description?.field.test(key || text)),
  );
}

function commonOf(root: Entry, name: string): Omit<Common<string>, 'kind'> {
  const [kind, owner] = valueIn(root, 'Controlled By')?.split('/') ?? [];
  const annotations = entryOf(root, 'Annotations');
  const pairs = linesIn(root, 'Annotations')?.map(
    (line) => [line.split(': ')[0] ?? '', line.split(': ')[1] ?? ''] as const,
  );
  const status = valueIn(root, 'Status');
  return {
    view: 'description',
    namespace: valueIn(root, 'Namespace'),
    name,
    labels: labelsIn(linesIn(root, 'Labels')?.join()),
    annotations: annotations && keptAnnotations(Object.fromEntries(pairs ?? [])),
    // Only some describers print the owner.
    owners: kind && owner ? [{ kind, name: owner, isController: true }] : undefined,
    createdMs: timeOf(valueIn(root, 'CreationTimestamp')),
    isDeleted: status ? status.startsWith('Terminating') : undefined,
    finalizers: listIn(valueIn(root, 'Finalizers')),
    conditions: describedConditions(linesIn(root, 'Conditions')),
  };
}

/** Each kind has its own columns: the type, the status, some times, and perhaps a reason and a message. */
function describedConditions(lines: readonly string[] | undefined): Condition[] | undefined {
  const [header, ...rows] = lines?.filter((line) => !line.startsWith('--')) ?? [];
  const fields = header?.split(/\s+/).map((name) => CONDITION_FIELDS.get(name) ?? name.toLowerCase());
  const cellsOf = (row: string): [string, unknown][] => {
    const cells = [...row.matchAll(CONDITION_CELL)];
    return (fields ?? []).map((field, at) => [
      field,
      field === 'message' && cells[at] ? row.slice(cells[at].index) : cells[at]?.[0],
    ]);
  };
  const conditions = rows.filter((row) => /^\S+\s+(?:True|False|Unknown)\b/.test(row));
  return fields && conditionsOf(conditions.map((row) => Object.fromEntries(cellsOf(row))));
}
