// The records about one pod, node, Service or image.
import type { LogModel } from '../../../model/log-model';
import type { LogRecord } from '../../../scan/record';
import { detach } from '../../../text/safe-text';
import { sourceOf } from '../../../model/record-source';
import { isTarget, mentions, parseTarget, type Target } from './mentions';
import { idsGivenTo, tieBetweenIds } from './ties';

/** A cgroup's name has `pod` before a UID, and may have underscores in it. */
const WRITTEN_ID = /(?:pod)?([\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|[\da-f]{12,})/g;
const CONTAINER_ID_LENGTH = 64;
/** As Docker and crictl print them. */
const SHORT_ID_LENGTHS = [12, 13];
/** All of a pod's own output would bury what happened to it, but its end says why it stopped. */
const LAST_RECORDS = 10;

/** It learns ids from every record, in any order of the logs, and only then says which records belong. */
export class Story {
  private readonly target: Target;
  private readonly ids = new Set<string>();
  /** Of ids that may yet turn out to be the target's. */
  private readonly children = new Map<string, Set<string>>();
  /** For each life of each of its containers. */
  private readonly lastOrdinals = new Map<string, number[]>();
  /** A bundle may hold one object in several forms. */
  private readonly statements = new Map<string, { ordinal: number; length: number }>();

  constructor(
    private readonly model: LogModel,
    typed: string,
  ) {
    this.target = parseTarget(typed);
  }

  learn(record: LogRecord): void {
    const { message, ordinal } = record;
    if (mentions(message, this.target)) {
      for (const id of idsGivenTo(this.target, message)) this.follow(id);
      if (record.kind === 'object') this.keepFullest(record);
    }
    const tie = tieBetweenIds(message);
    if (tie && this.ids.has(tie.id)) this.follow(tie.child);
    else if (tie)
      this.children.set(
        detach(tie.id),
        (this.children.get(tie.id) ?? new Set<string>()).add(detach(tie.child)),
      );
    const life = this.lifeOf(record);
    if (life)
      this.lastOrdinals.set(life, [...(this.lastOrdinals.get(life) ?? []), ordinal].slice(-LAST_RECORDS));
  }

  includes(record: LogRecord): boolean {
    const fullest = record.kind === 'object' ? this.statements.get(statementOf(record)) : undefined;
    if (fullest) return fullest.ordinal === record.ordinal;
    const life = this.lifeOf(record);
    if (life && (record.kind === 'crash' || this.lastOrdinals.get(life)?.includes(record.ordinal)))
      return true;
    const text = record.written ?? record.message;
    return mentions(text, this.target) || (this.ids.size > 0 && this.hasOwnId(text));
  }

  private keepFullest(record: LogRecord): void {
    const [statement, { length }] = [statementOf(record), record.message];
    if (length > (this.statements.get(statement)?.length ?? 0))
      this.statements.set(detach(statement), { ordinal: record.ordinal, length });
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
    return isTarget(this.target, namespace, pod) ? `${namespace} ${container} ${attempt}` : undefined;
  }
}

/** `kubectl describe` tells the same status without its ids, its message and its exact time. */
function statementOf({ header, message }: LogRecord): string {
  if (!/^"\w+ status"/.test(message)) return header + message;
  return message.replace(/ (?:uid|containerID|message|lastMessage)="(?:[^"\\]|\\.)*"/g, '');
}
