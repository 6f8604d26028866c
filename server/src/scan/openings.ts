import { matchEnd } from './bytes';

const KEY_BITS = 11;
const KEY_LENGTH = 4;
const QUOTE = 0x22;
/** The key of a message that is too short to have one. */
const NO_KEY = 2 ** KEY_BITS;

interface Opening<Meaning> {
  readonly length: number;
  readonly lastCode: number;
  readonly pattern: RegExp;
  readonly meaning: Meaning;
}

/**
 * Finds a record's meaning by the words that its message opens with, in constant time and without
 * decoding it. A quote before the words is skipped: structured logging added one to many messages.
 */
export class Openings<Meaning> {
  private readonly byKey = new Array<Opening<Meaning>[] | undefined>(NO_KEY + 1).fill(undefined);

  /** The words are ASCII, at least four characters long. The first that match win. */
  constructor(readonly all: readonly (readonly [words: string, meaning: Meaning])[]) {
    for (const [words, meaning] of all) {
      const { length } = words;
      const pattern = new RegExp(words.replace(/[^\w ]/g, '\\$&'), 'y');
      const opening = { length, lastCode: words.charCodeAt(length - 1), pattern, meaning };
      (this.byKey[openingKeyOf(words, 0, Infinity)] ??= []).push(opening);
    }
  }

  find(key: number, bytes: string, messageStart: number, end: number): Meaning | undefined {
    const candidates = this.byKey[key];
    return candidates && firstMatch(candidates, bytes, messageStart, end);
  }
}

function firstMatch<Meaning>(
  candidates: readonly Opening<Meaning>[],
  bytes: string,
  messageStart: number,
  end: number,
): Meaning | undefined {
  const start = bytes.charCodeAt(messageStart) === QUOTE ? messageStart + 1 : messageStart;
  for (const { length, lastCode, pattern, meaning } of candidates) {
    // Most candidates fail on their last character, which spares the full comparison.
    const mayMatch = start + length <= end && bytes.charCodeAt(start + length - 1) === lastCode;
    if (mayMatch && matchEnd(pattern, bytes, start) >= 0) return meaning;
  }
  return undefined;
}

/** A hash of a message's first four bytes. */
export function openingKeyOf(bytes: string, messageStart: number, end: number): number {
  if (end - messageStart <= KEY_LENGTH) return NO_KEY;
  const start = bytes.charCodeAt(messageStart) === QUOTE ? messageStart + 1 : messageStart;
  let word = 0;
  for (let index = 0; index < KEY_LENGTH; index += 1) word = (word << 8) | bytes.charCodeAt(start + index);
  return keyOf(word);
}

/** The same, from bytes that can be read four at a time. */
export function openingKeyAt(view: DataView, messageStart: number, end: number): number {
  if (end - messageStart <= KEY_LENGTH) return NO_KEY;
  const start = view.getUint8(messageStart) === QUOTE ? messageStart + 1 : messageStart;
  return keyOf(view.getInt32(start));
}

function keyOf(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> (32 - KEY_BITS);
}
