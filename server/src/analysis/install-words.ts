// The words of Service and API group names. Nothing here names a product.
import { memoized } from '../words/memo';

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

export type Words = readonly string[];

export const wordsOf = memoized((name): Words => name.split(/[-.]/));

export const tellingWords = memoized((name): Words =>
  wordsOf(name).filter((word) => word.length > 1 && !GENERIC.has(word)),
);

/** `webhook` in the namespace `cert-manager`, for `cert-manager/webhook`. */
export const readServiceName = memoized((service) => {
  const [namespace = '', name = ''] = service.split('/');
  return { namespace, words: wordsOf(name) };
});

/** `acme.cert-manager.io` has the label `acme` and the domain `cert-manager.io`. */
export const readGroupName = memoized((group) => {
  const labels = group.split('.');
  const domain = labels.splice(-2);
  return {
    domain: domain.join('.'),
    labelWords: tellingWords(labels.join('.')),
    domainWords: tellingWords(domain[0] ?? ''),
  };
});

export function couldNameProduct(word: string): boolean {
  return !GENERIC.has(word) && !ROLES.has(word) && !/^\d*$/.test(word);
}

export function shareWord(some: Words, others: Words): boolean {
  for (const word of some) {
    for (const other of others) {
      if (word.length === other.length ? word === other : isPartOf(word, other) || isPartOf(other, word))
        return true;
    }
  }
  return false;
}

/** A word may be the start of another, as in `gauge` and `gauges`, or its end, as in `projectgauge`. */
function isPartOf(short: string, long: string): boolean {
  if (short.length > long.length || short.length < MIN_PREFIX_LENGTH) return false;
  return long.startsWith(short) || (short.length > MIN_PREFIX_LENGTH && long.endsWith(short));
}

export const withoutGenericEnding: (name: string) => string = memoized((name) => {
  const shorter = name.replace(GENERIC_ENDING, '');
  return shorter === name || tellingWords(shorter).length === 0 ? name : withoutGenericEnding(shorter);
});

/** The words that all the names begin with, up to the first that repeats, as a name. */
export function commonOpening(names: readonly Words[]): string {
  const first = names[0] ?? [];
  const end = first.findIndex(
    (word, index) => first.indexOf(word) < index || names.some((other) => other[index] !== word),
  );
  return (end < 0 ? first : first.slice(0, end)).join('-');
}
