import type { ApiObject, Kind, ObjectOf } from '../../objects/kinds';
import type { Place } from '../../store/table';

/** One object, merged from all its views. */
export interface Known<Object extends ApiObject = ApiObject> {
  readonly object: Object;
  /** The record of its best view. */
  readonly place: Place;
  /** The records of all its views, the best first. */
  readonly places: readonly Place[];
  /** The record of each container's status, by the container's name. */
  readonly statusPlaces?: ReadonlyMap<string, Place>;
}

/**
 * The objects of a bundle. Each has a namespace here: '' for a kind without one, and where nothing tells.
 * Times in objects are since the epoch, unlike a place's.
 */
export interface Inventory {
  get<K extends Kind>(kind: K, namespace: string, name: string): Known<ObjectOf<K>> | undefined;
  /** An object of a kind that has no type of its own, by its real kind. */
  getOther(realKind: string, namespace: string, name: string): Known<ObjectOf<'Other'>> | undefined;
  all<K extends Kind>(kind: K): readonly Known<ObjectOf<K>>[];
  inNamespace<K extends Kind>(kind: K, namespace: string): readonly Known<ObjectOf<K>>[];
  /** Whether all of this kind in this namespace were collected, so that one that is absent did not exist. */
  isListed(kind: string, namespace: string): boolean;
  /** Everything but Events. */
  readonly objects: readonly Known[];
  /** Each once, however many views show it, and with times wherever something anchors its age. */
  readonly events: readonly Known<ObjectOf<'Event'>>[];
  /** Manifests of objects that the listing of their kind lacks. They are nowhere else here. */
  readonly unapplied: readonly Known[];
  /** When the objects were taken. */
  readonly collectedMs: number | undefined;
  /** Otherwise they were taken at that time or at any later one. */
  readonly isTimeExact: boolean;
}
