import { sort } from 'd3-array';
import { closest, distance } from 'fastest-levenshtein';
import { listOf } from '../text/phrases';
import { excerpt } from '../text/safe-text';

const MAX_WORD_LENGTH = 60;
const MAX_LISTED = 6;
const MAX_NAME_LENGTH = 400;
const MAX_SUGGESTED = 3;

export function quoted(word: string): string {
  return `"${excerpt(word, MAX_WORD_LENGTH)}"`;
}

/** `"eror" is not a severity (error, warning, info). Did you mean "error"?` */
export function unknownWord(word: string, kind: string, valid: readonly string[]): string {
  const choices = valid.length <= MAX_LISTED ? ` (${valid.join(', ')})` : '';
  const nearest = closest(word.slice(0, MAX_WORD_LENGTH).toLowerCase(), valid);
  return `${quoted(word)} is not ${kind}${choices}. Did you mean ${quoted(nearest)}?`;
}

/** The few that are most like a word: those that hold it, and then those that differ least. `spell` gives what is compared. */
export function nearestTo<Item>(word: string, items: readonly Item[], spell: (item: Item) => string): Item[] {
  const typed = word.slice(0, MAX_NAME_LENGTH).toLowerCase();
  const scored = items.map((item) => {
    const spelt = spell(item).toLowerCase();
    // A name is often typed without its generated suffix.
    const edits = spelt.includes(typed)
      ? 0
      : Math.min(distance(typed, spelt), distance(typed, spelt.slice(0, typed.length)));
    return { item, score: edits + Math.abs(spelt.length - typed.length) / (spelt.length + typed.length) };
  });
  const ranked = sort(scored, ({ score }) => score).slice(0, MAX_SUGGESTED);
  const best = ranked[0]?.score ?? 0;
  return ranked.filter(({ score }) => score < Math.floor(best) + 1).map(({ item }) => item);
}

export function didYouMean(words: readonly string[]): string {
  return words.length > 0 ? ` Did you mean ${listOf(words, Infinity, 'or')}?` : '';
}
