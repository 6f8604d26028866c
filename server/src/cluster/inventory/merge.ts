// Several views of one object to one.
import { ascending, sort } from 'd3-array';
import type { NamedObject } from '../../objects/kinds';
import type { View } from '../../objects/parts/common';
import { objectOf } from '../../objects/values';
import { isJsonObject, type JsonObject } from '../../scan/json-record';
import type { Place } from '../../store/table';

export interface Seen<Object extends NamedObject = NamedObject> {
  readonly object: Object;
  readonly place: Place;
  /** Its file's position in the bundle. */
  readonly file: number;
  readonly statusPlaces?: ReadonlyMap<string, Place>;
}

const BEST_FIRST: readonly View[] = ['document', 'description', 'row', 'manifest'];
/** Their fields are merged one by one. Any other value, such as a state or labels, is of one moment and one view. */
const RECORDS = new Set(['spec', 'template', 'about']);
/** Lists whose items are matched, by these fields. The better view says which items there are. */
const KEYED_LISTS = new Map([
  ['containers', ['name']],
  ['volumes', ['name']],
  ['claimTemplates', ['name']],
  ['ports', ['port', 'protocol']],
]);

/** The richest kind of view first, and of those alike the later. */
export function bestFirst<One extends Seen>(views: readonly One[]): One[] {
  const rankOf = ({ object }: Seen): number => BEST_FIRST.indexOf(object.view);
  return sort(views, (a, b) => rankOf(a) - rankOf(b) || ascending(b.place.ordinal, a.place.ordinal));
}

/** A pod of a StatefulSet keeps its name when it is made again, and what was true of the old one is not of the new. */
export function ofLatestLife(views: readonly Seen[]): readonly Seen[] {
  const bornMs = ({ object }: Seen): number => object.createdMs ?? 0;
  const [latest] = sort(
    views.filter(({ object }) => object.uid),
    (a, b) => bornMs(b) - bornMs(a) || b.place.ordinal - a.place.ordinal,
  );
  return views.filter(({ object }) => !object.uid || object.uid === latest?.object.uid);
}

/** Each field from the best view that shows it. */
export function merge<Object extends NamedObject>(best: Object, others: readonly Object[]): Object {
  return others.reduce<unknown>((merged, other) => fill(objectOf(merged), objectOf(other)), best) as Object;
}

function fill(best: JsonObject, other: JsonObject): JsonObject {
  const merged = { ...other, ...best };
  for (const [key, filler] of Object.entries(other)) {
    const [own, fields] = [best[key], KEYED_LISTS.get(key)];
    if (own === undefined) merged[key] = filler;
    else if (RECORDS.has(key) && isJsonObject(own) && isJsonObject(filler)) merged[key] = fill(own, filler);
    else if (fields && Array.isArray(own) && Array.isArray(filler)) {
      const keyOf = (item: JsonObject): string => fields.map((field) => item[field]).join();
      const fillers = new Map(filler.filter(isJsonObject).map((item) => [keyOf(item), item]));
      merged[key] = own.filter(isJsonObject).map((item) => fill(item, fillers.get(keyOf(item)) ?? {}));
    }
  }
  return merged;
}
