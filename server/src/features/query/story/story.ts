// The records about one entity, from every log.
import type { Inventory } from '../../../cluster/inventory/inventory';
import type { LogModel } from '../../../model/log-model';
import { sightingIn } from '../../../objects/statement';
import type { LogRecord } from '../../../scan/record';
import { detach } from '../../../text/safe-text';
import { sourceOf } from '../../../model/record-source';
import { unknownName } from '../../entity-names';
import { isTarget, mentions, type Target } from './mentions';
import { subjectOfStory } from './targets';
import { idsGivenTo, tieBetweenIds } from './ties';

/** A cgroup's name has `pod` before a UID, and may have underscores in it. */
const WRITTEN_ID = /(?:pod)?([\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|[\da-f]{12,})/g;
const CONTAINER_ID_LENGTH = 64;
/** As Docker and crictl print them. */
const SHORT_ID_LENGTHS = [12, 13];
/** All of a pod's own output would bury what happened to it, but its complaints and its end say why it stopped. */
const LAST_RECORDS = 10;

/** It learns ids from every record, in any order of the logs, and only then says which records belong. */
export class Story {
  private readonly targets: readonly Target[];
  /** The cluster has it, or a record names it. */
  private isKnown: boolean;
  private readonly ids = new Set<string>();
  /** Of ids that may yet turn out to be the target's. */
  private readonly children = new Map<string, Set<string>>();
  /** For each life of each of its containers. */
  private readonly lastOrdinals = new Map<string, number[]>();
  private readonly isLesserView: (record: LogRecord) => boolean;

  constructor(
    private readonly model: LogModel,
    private readonly typed: string,
  ) {
    const { targets, ids, isKnown } = subjectOfStory(model, typed);
    [this.targets, this.isKnown] = [targets, isKnown];
    for (const id of ids) this.follow(id);
    this.isLesserView = lesserViewsIn(model.cluster.inventory);
  }

  learn(record: LogRecord): void {
    const { message, ordinal } = record;
    for (const target of this.targets.filter((one) => mentions(message, one))) {
      this.isKnown = true;
      for (const id of idsGivenTo(target, message)) this.follow(id);
    }
    const tie = tieBetweenIds(message);
    if (tie && this.ids.has(tie.id)) this.follow(tie.child);
    else if (tie)
      this.children.set(
        detach(tie.id),
        (this.children.get(tie.id) ?? new Set<string>()).add(detach(tie.child)),
      );
    const life = this.lifeOf(record);
    this.isKnown ||= life !== undefined;
    if (life)
      this.lastOrdinals.set(life, [...(this.lastOrdinals.get(life) ?? []), ordinal].slice(-LAST_RECORDS));
  }

  /** A name that neither the cluster nor any record has is a `UserError`. */
  includes(record: LogRecord): boolean {
    if (!this.isKnown) throw unknownName(this.model, this.typed);
    if (this.isLesserView(record)) return false;
    const life = this.lifeOf(record);
    if (
      life &&
      (record.kind === 'crash' ||
        record.level !== 'info' ||
        this.lastOrdinals.get(life)?.includes(record.ordinal))
    )
      return true;
    const text = record.written ?? record.message;
    const { namespace, pod } = sourceOf(this.model, record) ?? {};
    // A pod that says its own name does not mean its namesake.
    const isNamed = (target: Target): boolean =>
      mentions(text, target) &&
      (pod !== target.name || isTarget(target, namespace, pod) || target.kind !== 'Pod');
    return this.targets.some(isNamed) || (this.ids.size > 0 && this.hasOwnId(text));
  }

  private follow(first: string): void {
    const queue = [detach(first)];
    for (const id of queue) {
      if (this.ids.has(id)) continue;
      this.ids.add(id).add(id.replaceAll('-', '_'));
      if (id.length === CONTAINER_ID_LENGTH)
        for (const length of SHORT_ID_LENGTHS) this.ids.add(id.slice(0, length));
      for (const child of this.children.get(id) ?? []) queue.push(child);
    }
  }

  private hasOwnId(text: string): boolean {
    for (const [, id = ''] of text.matchAll(WRITTEN_ID)) if (this.ids.has(id)) return true;
    return false;
  }

  /** Undefined unless the target itself wrote the record. */
  private lifeOf(record: LogRecord): string | undefined {
    const { namespace, pod, container, attempt } = sourceOf(this.model, record) ?? {};
    const isOwn = this.targets.some(
      (target) => isTarget(target, namespace, pod) && (target.container ?? container) === container,
    );
    return isOwn ? `${namespace} ${pod} ${container} ${attempt}` : undefined;
  }
}

/** A bundle may hold one object or Event in several forms, of which a story tells the best. */
function lesserViewsIn({ objects, events }: Inventory): (record: LogRecord) => boolean {
  const lesser = new Set(
    [...objects, ...events].flatMap(({ places }) => places.slice(1).map(({ ordinal }) => ordinal)),
  );
  const statuses = new Set(
    objects.flatMap(({ statusPlaces }) => [...(statusPlaces?.values() ?? [])].map(({ ordinal }) => ordinal)),
  );
  return (record) => {
    if (record.kind !== 'object') return false;
    const sighting = sightingIn(record);
    if (sighting?.container) return !statuses.has(record.ordinal);
    // An Event's first occurrence has a record of its own, just before the one that carries it.
    return lesser.has(record.ordinal + (sighting ? 0 : 1));
  };
}
