// Which of the names that exist was meant by one that does not.
import { distance } from 'fastest-levenshtein';

/** Comparing every name with every other would take the square of a large namespace. */
export const MAX_COMPARED = 200;
/** A slip of the hand changes no more than this share of a name. */
const MAX_SHARE_CHANGED = 0.2;

/** The same but for case and punctuation, a typing error, or a word that was added or left out. */
export function nameNearest(wanted: string, names: Iterable<string>): string | undefined {
  const letters = lettersOf(wanted);
  let nearest: { name: string; edits: number } | undefined;
  for (const name of names) {
    const edits = distance(letters, lettersOf(name));
    const isNear =
      edits <= letters.length * MAX_SHARE_CHANGED || addsWords(wanted, name) || addsWords(name, wanted);
    if (isNear && edits < (nearest?.edits ?? Infinity)) nearest = { name, edits };
  }
  return nearest?.name;
}

export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

function addsWords(longer: string, name: string): boolean {
  return longer.startsWith(`${name}-`) || longer.endsWith(`-${name}`);
}
