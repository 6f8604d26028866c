import type { Entry } from './entry';

const BUCKETS = 4096;
const KEY_LENGTH = 4;
const QUOTE = 0x22;

/**
 * Finds a record's meaning by the words that its message opens with, in constant time and without
 * decoding it. A quote before the words is skipped: structured logging added one to many messages.
 */
export class Openings<Meaning> {
  private readonly buckets: ({ words: string; meaning: Meaning }[] | undefined)[] = new Array<undefined>(BUCKETS).fill(undefined);

  /** The words are ASCII, at least four characters long. The first that match win. */
  constructor(openings: Iterable<readonly [words: string, meaning: Meaning]>) {
    for (const [words, meaning] of openings) (this.buckets[bucketAt(words, 0)] ??= []).push({ words, meaning });
  }

  find(entry: Entry): Meaning | undefined {
    const { bytes, end } = entry.content.span;
    let start = entry.messageStart;
    if (end - start <= KEY_LENGTH) return undefined;
    if (bytes.charCodeAt(start) === QUOTE) start += 1;
    const bucket = this.buckets[bucketAt(bytes, start)];
    if (bucket === undefined) return undefined;
    for (const { words, meaning } of bucket) if (hasAt(bytes, start, end, words)) return meaning;
    return undefined;
  }
}

function bucketAt(text: string, offset: number): number {
  const key = text.charCodeAt(offset) * 29_791 + text.charCodeAt(offset + 1) * 961 + text.charCodeAt(offset + 2) * 31 + text.charCodeAt(offset + 3);
  return key % BUCKETS;
}

/** Most candidates fail on their last character, which spares the full comparison. */
function hasAt(bytes: string, start: number, end: number, words: string): boolean {
  const last = words.length - 1;
  return start + last < end && bytes.charCodeAt(start + last) === words.charCodeAt(last) && bytes.slice(start, start + last + 1) === words;
}
