// The words that make an info record notable: those that open its message, and a keyword anywhere in it.
import { byteAt, findByte, isSame, QUOTE, VECTOR_BYTES } from './bytes';

const BUCKETS = 1024;
const MAX_WORDS = 256;
const MAX_WORD_BYTES = 64;

// Each opening is the address of the next in its bucket, its length, and its bytes.
const NEXT = 0;
const LENGTH = 4;
const BYTES = 8;
const OPENING_BYTES = BYTES + MAX_WORD_BYTES;

const buckets = memory.data(BUCKETS * 4, 4);
const openings = i32(memory.data(MAX_WORDS * OPENING_BYTES + VECTOR_BYTES, 4));
let openingCount = 0;
const keyword = i32(memory.data(MAX_WORD_BYTES + VECTOR_BYTES));
let keywordLength = 0;

export function clearOpenings(): void {
  memory.fill(buckets, 0, BUCKETS * 4);
  openingCount = 0;
}

export function addOpening(words: i32, length: i32): void {
  assert(openingCount < MAX_WORDS && length >= 4 && length <= MAX_WORD_BYTES);
  const opening = openings + OPENING_BYTES * openingCount++;
  store<i32>(opening + NEXT, load<i32>(bucketOf(words)));
  store<i32>(opening + LENGTH, length);
  memory.copy(opening + BYTES, words, length);
  store<i32>(bucketOf(words), opening);
}

export function setKeyword(words: i32, length: i32): void {
  assert(length <= MAX_WORD_BYTES);
  memory.copy(keyword, words, length);
  keywordLength = length;
}

/** A quote before the words is skipped, as in `scan/openings.ts`. */
export function startOfWords(messageStart: i32): i32 {
  return byteAt(messageStart) === QUOTE ? messageStart + 1 : messageStart;
}

export function hasNotableOpening(messageStart: i32): bool {
  const start = startOfWords(messageStart);
  for (let opening = load<i32>(bucketOf(start)); opening !== 0; opening = load<i32>(opening + NEXT)) {
    if (isSame(start, opening + BYTES, load<i32>(opening + LENGTH))) return true;
  }
  return false;
}

export function hasKeyword(start: i32, end: i32): bool {
  const letter = byteAt(keyword);
  for (let at = findByte(letter, start, end); at < end; at = findByte(letter, at + 1, end)) {
    if (isSame(at, keyword, keywordLength)) return true;
  }
  return false;
}

/** By the first four bytes. */
function bucketOf(words: i32): usize {
  return buckets + (((load<u32>(words) * 0x9e3779b1) >>> 16) % BUCKETS) * 4;
}
