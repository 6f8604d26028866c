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

export type Words = readonly string[];

export function wordsOf(name: string): Words {
  return name.split(/[-.]/);
}

export function distinctiveWords(name: string): Words {
  return wordsOf(name).filter((word) => word.length > 1 && !GENERIC.has(word));
}

/** `webhook` in the namespace `cert-manager`, for `cert-manager/webhook`. */
export function readServiceName(service: string): { namespace: string; words: Words } {
  const [namespace = '', name = ''] = service.split('/');
  return { namespace, words: wordsOf(name) };
}

/** `acme.cert-manager.io` has the label `acme` and the domain `cert-manager.io`. */
export function readGroupName(group: string): { domain: string; labelWords: Words; domainWords: Words } {
  const labels = group.split('.');
  const domain = labels.splice(-2);
  return {
    domain: domain.join('.'),
    labelWords: distinctiveWords(labels.join('.')),
    domainWords: distinctiveWords(domain[0] ?? ''),
  };
}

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

export function withoutGenericEnding(name: string): string {
  const shorter = name.replace(GENERIC_ENDING, '');
  return shorter === name || distinctiveWords(shorter).length === 0 ? name : withoutGenericEnding(shorter);
}

/** The words that all the names begin with, up to the first that repeats, as a name. */
export function commonPrefix(names: readonly Words[]): string {
  const first = names[0] ?? [];
  const end = first.findIndex(
    (word, index) => first.indexOf(word) < index || names.some((other) => other[index] !== word),
  );
  return (end < 0 ? first : first.slice(0, end)).join('-');
}
