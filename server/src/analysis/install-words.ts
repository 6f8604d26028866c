// The words of Service and API group names. Nothing here names a product.

/** Words that say what a thing does, or where it lives, rather than which product it belongs to. */
const GENERIC = new Set(
  `admission api apis app apps cluster com config controller core crd crds default dev example exporter external
   headless http https int internal io k8s kube kubernetes manager metrics net operator org server service services
   sh sigs svc system test webhook webhooks www x`.split(/\s+/),
);

/** Common last words of a Service's name, which an unrelated install may well begin with. */
const ROLES = new Set('agent backend cache db frontend gateway proxy ui web worker'.split(' '));

const GENERIC_ENDING =
  /-(?:controller-manager|admission|api|controller|headless|https?|metrics|operator|server|service|svc|system|webhooks?)$/;
const MIN_PREFIX_LENGTH = 4;

export function wordsOf(name: string): string[] {
  return name.split(/[-.]/);
}

export function tellingWords(name: string): string[] {
  return wordsOf(name).filter((word) => word.length > 1 && !GENERIC.has(word));
}

export function couldNameProduct(word: string): boolean {
  return !GENERIC.has(word) && !ROLES.has(word) && !/^\d*$/.test(word);
}

/** One may be the start of the other, as in `gauge` and `gauges`, or its end, as in `projectgauge`. */
export function shareWord(some: readonly string[], others: readonly string[]): boolean {
  const opens = (short: string, long: string): boolean =>
    short.length < long.length &&
    short.length >= MIN_PREFIX_LENGTH &&
    (long.startsWith(short) || (short.length > MIN_PREFIX_LENGTH && long.endsWith(short)));
  return some.some((word) =>
    others.some((other) => word === other || opens(word, other) || opens(other, word)),
  );
}

export function withoutGenericEnding(name: string): string {
  const shorter = name.replace(GENERIC_ENDING, '');
  return shorter === name || tellingWords(shorter).length === 0 ? name : withoutGenericEnding(shorter);
}

/** The words that all the names begin with, up to the first that repeats. */
export function commonOpening(names: readonly (readonly string[])[]): string[] {
  const [first = []] = names;
  const end = first.findIndex(
    (word, index) => first.indexOf(word) < index || names.some((other) => other[index] !== word),
  );
  return first.slice(0, end < 0 ? undefined : end);
}
