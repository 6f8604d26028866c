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

  constructor(private readonly compute: (record: Entry) => Result) {}

  recall(record: Entry): Result {
    const { signature, level } = record;
    if (signature.length > MAX_HASHED_BYTES) return this.compute(record);
    const hash = hashOf(signature);
    const index = hash & (SLOTS - 1);
    const known = this.slots[index];
    if (known?.level === level && known.signature === signature) return known.result;
    const result = this.compute(record);
    if (this.missedHashes[index] === hash)
      this.slots[index] = { signature: detach(signature), level, result };
    this.missedHashes[index] = hash;
    return result;
  }
}
