import { matchEnd } from './bytes';

const BUCKET_BITS = 12;
const KEY_LENGTH = 4;
const QUOTE = 0x22;

interface Opening<Meaning> {
  readonly words: string;
  readonly pattern: RegExp;
  readonly meaning: Meaning;
}

/**
 * Finds a record's meaning by the words that its message opens with, in constant time and without
 * decoding it. A quote before the words is skipped: structured logging added one to many messages.
 */
export class Openings<Meaning> {
  private readonly buckets = Array.from(
    { length: 2 ** BUCKET_BITS },
    (): Opening<Meaning>[] | undefined => undefined,
  );

  /** The words are ASCII, at least four characters long. The first that match win. */
  constructor(readonly all: readonly (readonly [words: string, meaning: Meaning])[]) {
    for (const [words, meaning] of all) {
      const pattern = new RegExp(words.replace(/[^\w ]/g, '\\$&'), 'y');
      (this.buckets[bucketAt(words, 0)] ??= []).push({ words, pattern, meaning });
    }
  }

  find(bytes: string, messageStart: number, end: number): Meaning | undefined {
    if (end - messageStart <= KEY_LENGTH) return undefined;
    const start = bytes.charCodeAt(messageStart) === QUOTE ? messageStart + 1 : messageStart;
    const bucket = this.buckets[bucketAt(bytes, start)];
    if (bucket === undefined) return undefined;
    for (const { words, pattern, meaning } of bucket) {
      // Most candidates fail on their last character, which spares the full comparison.
      const last = words.length - 1;
      const mayMatch = start + last < end && bytes.charCodeAt(start + last) === words.charCodeAt(last);
      if (mayMatch && matchEnd(pattern, bytes, start) >= 0) return meaning;
    }
    return undefined;
  }
}

function bucketAt(text: string, offset: number): number {
  let key = 0;
  for (let index = 0; index < KEY_LENGTH; index += 1) key = (key << 8) | text.charCodeAt(offset + index);
  return Math.imul(key, 0x9e3779b1) >>> (32 - BUCKET_BITS);
}
