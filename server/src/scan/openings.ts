import { NO_WORDING } from '../../kernel/contract';
import type { Entry } from './entry';
import { memoizedByWording } from './wording-memo';

const KEY_BITS = 11;
const QUOTE = 0x22;

interface Opening<Meaning> {
  readonly pattern: RegExp;
  readonly meaning: Meaning;
}

/**
 * Finds a record's meaning by the words that its message opens with, mostly without looking at its text.
 * A quote before the words is skipped: structured logging added one to many messages.
 */
export class Openings<Meaning> {
  private readonly byKey = new Array<Opening<Meaning>[] | undefined>(2 ** KEY_BITS).fill(undefined);
  private readonly recall = memoizedByWording((record) => this.match(record));

  /** The words are ASCII, at least four characters long. The first that match win. */
  constructor(readonly all: readonly (readonly [words: string, meaning: Meaning])[]) {
    for (const [words, meaning] of all) {
      const pattern = new RegExp(`"?${words.replace(/[^\w ]/g, '\\$&')}`, 'y');
      (this.byKey[openingKeyOf(words, 0)] ??= []).push({ pattern, meaning });
    }
  }

  find(record: Entry): Meaning | undefined {
    const { openingKey, wordingId } = record.content;
    if (!this.byKey[openingKey]) return undefined;
    // Finding a wording's id costs more than matching.
    return wordingId === NO_WORDING ? this.match(record) : this.recall(record);
  }

  private match(record: Entry): Meaning | undefined {
    return this.byKey[record.content.openingKey]?.find(({ pattern }) => record.opensWith(pattern))?.meaning;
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
