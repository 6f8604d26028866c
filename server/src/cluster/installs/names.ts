// A task, a release, its workloads and its Services are named alike, but seldom the same.
import { distinctiveWords, shareWord } from '../../analysis/phases/install-words';

export const SAME_NAME = 3;
export const EXTENDS_NAME = 2;

/** From 0 for unrelated names to `SAME_NAME`. */
export function likenessOf(a: string, b: string): number {
  if (a === b) return SAME_NAME;
  if (a.startsWith(`${b}-`) || b.startsWith(`${a}-`)) return EXTENDS_NAME;
  return shareWord(distinctiveWords(a), distinctiveWords(b)) ? 1 : 0;
}
