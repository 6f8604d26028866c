// In one saved session the commands stand in the order in which they ran, and the cluster may change between them.
import { group, max } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import { kindOf, resourceOf } from '../../objects/kinds/names';
import { ALL_NAMESPACES, type Listing } from '../../objects/statement';
import type { Seen } from './merge';

export interface FileListing extends Listing {
  readonly file: number;
}

/** What a document or a description says of the moment, and not of what the object is. */
const STATE_FIELDS = new Set([
  'conditions',
  'statuses',
  'phase',
  'reason',
  'message',
  'ready',
  'available',
  'updated',
  'current',
]);

/** A test of whether a later listing in a view's file covers its object, which that listing then has a view of, or lacks. */
export function relistedBy(listings: readonly FileListing[]): (view: Seen) => boolean {
  const byScope = group(listings, ({ file, resource, namespace }) => `${file} ${resource} ${namespace}`);
  const latestLines = new Map(
    [...byScope].map(([scope, all]) => [
      scope,
      all.some(({ isDamaged }) => isDamaged) ? 0 : max(all, ({ line }) => line),
    ]),
  );
  return ({ object, place, file }) =>
    object.view !== 'manifest' &&
    [object.namespace, ALL_NAMESPACES].some(
      (namespace) =>
        place.line < (latestLines.get(`${file} ${resourceOf(kindOf(object))} ${namespace}`) ?? 0),
    );
}

/** A richer view outweighs a row, unless the row is later and tells of another state. */
export function withLatestState(views: readonly Seen[]): readonly Seen[] {
  const row = views.findLast(({ object }) => object.view === 'row');
  const state = row && stateOf(row.object);
  if (!row || state === undefined) return views;
  return views.map((view) => {
    const isEarlier = view.file === row.file && view.place.line < row.place.line;
    if (!isEarlier || (stateOf(view.object) ?? state) === state) return view;
    const lasting = Object.entries(view.object).filter(([field]) => !STATE_FIELDS.has(field));
    return {
      place: view.place,
      file: view.file,
      object: { ...Object.fromEntries(lasting), view: 'row' } as NamedObject,
    };
  });
}

function stateOf(object: NamedObject): string | number | boolean | undefined {
  if (object.kind === 'Pod' && object.summary) return object.summary.ready === object.summary.containers;
  if ('available' in object) return object.available;
  if (object.kind !== 'Pod' && 'phase' in object) return object.phase;
  const ready = object.conditions?.find(({ type }) => type === 'Ready');
  return ready && ready.status === 'True';
}
