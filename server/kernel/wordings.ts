// Gives records that have the same level, source and message the same id. When it is full, it starts afresh.
import { copyBytes, isSame, VECTOR_BYTES } from './bytes';
import { MAX_WORDINGS, NO_WORDING } from './contract';

const SLOTS = 4 * MAX_WORDINGS;
/** Crafted text could fill neighbouring slots, and make every search long. */
const MAX_PROBES = 16;
const STORE_BYTES = 2 * 1024 * 1024;
/** Ids stay small integers in JavaScript. */
const MAX_ID = 0x3fffffff;
const GOLDEN_RATIO = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

// Each stored wording is these numbers, and then its bytes.
const ID = 0;
const LEVEL = 4;
const LENGTH = 8;
const BYTES = 12;

const slots = memory.data(SLOTS * 4, 4);
const stored = i32(memory.data(STORE_BYTES + VECTOR_BYTES, 4));
let storedBytes = 0;
let storedCount = 0;
let lastId = 0;

/** The bytes run from the record's source, or from before it, to its end: equal bytes mean an equal wording. */
export function identify(level: i32, start: i32, end: i32): i32 {
  const length = end - start;
  if (length < 8) return NO_WORDING;
  if (storedCount === MAX_WORDINGS || storedBytes + BYTES + length > STORE_BYTES) forgetAll();
  const hash = hashOf(start, end);
  for (let probe: u32 = 0; probe < u32(MAX_PROBES); probe += 1) {
    const slot = slots + ((hash + probe) % SLOTS) * 4;
    if (load<i32>(slot) === 0) store<i32>(slot, keep(level, start, length));
    const known = load<i32>(slot);
    const isAlike = load<i32>(known + LENGTH) === length && load<i32>(known + LEVEL) === level;
    if (isAlike && isSame(start, known + BYTES, length)) return load<i32>(known + ID);
  }
  return NO_WORDING;
}

function keep(level: i32, start: i32, length: i32): i32 {
  const wording = stored + storedBytes;
  lastId = (lastId % MAX_ID) + 1;
  store<i32>(wording + ID, lastId);
  store<i32>(wording + LEVEL, level);
  store<i32>(wording + LENGTH, length);
  copyBytes(start, start + length, wording + BYTES);
  storedBytes += BYTES + length;
  storedCount += 1;
  return wording;
}

function forgetAll(): void {
  memory.fill(slots, 0, SLOTS * 4);
  storedBytes = 0;
  storedCount = 0;
}

/** Takes eight bytes at a time. The last eight may overlap those before them. */
function hashOf(start: i32, end: i32): u32 {
  let hash = mix(0, load<u64>(end - 8));
  for (let address = start; address < end - 8; address += 8) hash = mix(hash, load<u64>(address));
  return u32(mix(hash, 0) >> 32);
}

function mix(hash: u64, word: u64): u64 {
  return (rotl(hash, 29) ^ word) * GOLDEN_RATIO;
}
