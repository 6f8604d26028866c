import { hashOf, MAX_HASHED_BYTES } from '../scan/bytes';
import type { Entry } from '../scan/entry';
import { detach } from '../words/log-text';

const SLOTS = 2 ** 13;

interface Slot<Result> {
  readonly signature: string;
  readonly level: Entry['level'];
  readonly result: Result;
}

/** Remembers what a function of a record's level, source and message gave for records that repeat. */
export class RecentRecords<Result> {
  private readonly slots = new Array<Slot<Result> | undefined>(SLOTS).fill(undefined);
  /** A record is kept only when it comes again, so that a log in which none does pays little. */
  private readonly missedHashes = new Int32Array(SLOTS);
  /** One record is often asked about twice in a row: for its finding, and for its level. */
  private latest: Slot<Result> | undefined;

  constructor(private readonly compute: (record: Entry) => Result) {}

  recall(record: Entry): Result {
    const { signature, level } = record;
    if (signature.length > MAX_HASHED_BYTES) return this.compute(record);
    const hash = hashOf(signature);
    const index = hash & (SLOTS - 1);
    const known = this.slots[index];
    if (isFor(known, level, signature)) return known.result;
    if (isFor(this.latest, level, signature)) return this.latest.result;
    const result = this.compute(record);
    this.latest = { signature, level, result };
    if (this.missedHashes[index] === hash)
      this.slots[index] = { signature: detach(signature), level, result };
    this.missedHashes[index] = hash;
    return result;
  }
}

function isFor<Result>(
  slot: Slot<Result> | undefined,
  level: Entry['level'],
  signature: string,
): slot is Slot<Result> {
  return slot?.level === level && slot.signature === signature;
}
