import type { Entry } from './entry';
import { memoizedByWording } from './wording-memo';

const KEY_BITS = 11;
const QUOTE = 0x22;

/**
 * Finds a record's meaning by the words that its message opens with, mostly without looking at its text.
 * A quote before the words is skipped: structured logging added one to many messages.
 */
export class Openings<Meaning> {
  private readonly hasKey = new Uint8Array(2 ** KEY_BITS);
  private readonly recall: (record: Entry) => Meaning | undefined;

  /** The words are ASCII, at least four characters long. The first that match win. */
  constructor(readonly all: readonly (readonly [words: string, meaning: Meaning])[]) {
    const openings = all.map(([words, meaning]) => {
      const pattern = new RegExp(`"?${words.replace(/[^\w ]/g, '\\$&')}`, 'y');
      return { key: openingKeyOf(words, 0), pattern, meaning };
    });
    for (const { key } of openings) this.hasKey[key] = 1;
    this.recall = memoizedByWording(
      (record) =>
        openings.find(({ key, pattern }) => key === record.content.openingKey && record.opensWith(pattern))
          ?.meaning,
    );
  }

  find(record: Entry): Meaning | undefined {
    return this.hasKey[record.content.openingKey] ? this.recall(record) : undefined;
  }
}

/** A hash of a message's first four bytes. */
export function openingKeyOf(bytes: string, messageStart: number): number {
  const start = bytes.charCodeAt(messageStart) === QUOTE ? messageStart + 1 : messageStart;
  let word = 0;
  for (let index = Math.min(start + 4, bytes.length) - 1; index >= start; index -= 1)
    word = (word << 8) | bytes.charCodeAt(index);
  return keyOfWord(word);
}

/** The same, from the four bytes as a little-endian number. */
export function keyOfWord(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> (32 - KEY_BITS);
}
