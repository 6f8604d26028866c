// Of which kind a name is, as far as the words around it tell.
import { readerNamed } from '../../../objects/kinds/names';

const KIND = String.raw`(?<![\w-])([A-Za-z]{3,40})(?:\.[a-z\d.]{1,60})?(?:=|: | |/)\\*"?`;
/** `pod="NAME`, `/services/NAME` or `secret "NAME`, and the same with a namespace before the name. */
const KIND_BEFORE = [new RegExp(`${KIND}$`), new RegExp(String.raw`${KIND}[a-z\d-]+/$`)];
/** An Event's record gives the kind of its `object` in another field. */
const KIND_FIELD = /\bkind="(\w+)"/;
const OWN_KINDS: Readonly<Record<string, string>> = {
  container: 'Container',
  containername: 'Container',
  podname: 'Pod',
};
/** These have their Service's name, and tell of it. */
const OF_SERVICE = new Set(['Endpoints', 'EndpointSlice']);

export function kindBeside(
  before: string,
  after: string,
  text: string,
  namespace: string | undefined,
): string | undefined {
  if (/^_[a-z\d-]+[(_]/.test(after)) return 'Pod';
  if (/^\.[a-z\d-]+\.svc\b/.test(after)) return 'Service';
  const words = KIND_BEFORE.flatMap((pattern) => pattern.exec(before)?.[1] ?? []).filter(
    (word) => word !== namespace,
  );
  const kind = words
    .map((word) =>
      word === 'object' ? KIND_FIELD.exec(text)?.[1] : (readerNamed(word)?.kind ?? ownKindOf(word)),
    )
    .find(Boolean);
  return kind && OF_SERVICE.has(kind) ? 'Service' : kind;
}

function ownKindOf(word: string): string | undefined {
  return Object.hasOwn(OWN_KINDS, word.toLowerCase()) ? OWN_KINDS[word.toLowerCase()] : undefined;
}

/** Whether what is named may be the target. */
export function mayBeOfKind(wanted: string | undefined, found: string | undefined): boolean {
  return !wanted || !found || found === (OF_SERVICE.has(wanted) ? 'Service' : wanted);
}
