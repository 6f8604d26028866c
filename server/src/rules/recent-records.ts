import type { Entry } from '../scan/entry';
import { detach } from '../words/log-text';

const SLOT_BITS = 13;
const MAX_BYTES = 2048;
const SAMPLES = 12;
/** Counters and ids tend to stand early in a message, so this much of it is hashed whole. */
const DENSE_BYTES = 56;

interface Slot<Result> {
  readonly signature: string;
  readonly level: Entry['level'];
  readonly result: Result;
}

/** Remembers what a function of a record's level, source and message gave for recent records. */
export class RecentRecords<Result> {
  private readonly slots = new Array<Slot<Result> | undefined>(2 ** SLOT_BITS).fill(undefined);

  constructor(private readonly compute: (record: Entry) => Result) {}

  recall(record: Entry): Result {
    const { signature, level } = record;
    if (signature.length > MAX_BYTES) return this.compute(record);
    const index = slotOf(signature);
    const known = this.slots[index];
    if (known?.level === level && known.signature === signature) return known.result;
    const result = this.compute(record);
    this.slots[index] = { signature: detach(signature), level, result };
    return result;
  }
}

/** A Map would hash every byte, which costs more than the rest of the look-up together. */
function slotOf(text: string): number {
  const stride = Math.ceil(text.length / SAMPLES);
  let hash = text.length;
  for (let index = 0; index < text.length; index += index < DENSE_BYTES ? 1 : stride) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  }
  return hash >>> (32 - SLOT_BITS);
}
