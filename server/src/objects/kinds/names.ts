// The many ways to name a kind: `Pod`, `pods`, `po`, `deployment.apps`, `storage-classes`.
import type { Common } from '../parts/common';
import { KINDS, type NamedObject } from '.';
import type { KindReader } from './kind';

export type AnyReader = KindReader<Common<string>>;

export const READERS: readonly AnyReader[] = KINDS;

const BY_RESOURCE = new Map(
  READERS.flatMap((reader) =>
    [reader.kind, ...(reader.shortNames ?? [])].map((name) => [pluralOf(name), reader]),
  ),
);
const RESOURCES = new Map(READERS.map(({ kind }) => [kind, pluralOf(kind)]));
const OTHER_SHORT_NAMES = new Map([
  ['pcs', 'priorityclasses'],
  ['hpas', 'horizontalpodautoscalers'],
  ['pdbs', 'poddisruptionbudgets'],
  ['crds', 'customresourcedefinitions'],
]);

/** Nothing for a kind without a type of its own, or for a namesake in another API group. */
export function readerNamed(name: string, group?: string): AnyReader | undefined {
  const [resource = '', ...suffix] = name.split('.');
  const stated = group ?? (suffix.filter((part) => !/^v\d/.test(part)).join('.') || undefined);
  const reader = BY_RESOURCE.get(pluralOf(resource));
  return stated === undefined || reader?.groups.includes(stated) ? reader : undefined;
}

/** One spelling for all the names of a kind: its plural, in lower case. */
export function resourceOf(name: string): string {
  const known = RESOURCES.get(name);
  if (known) return known;
  const plural = pluralOf(readerNamed(name)?.kind ?? name.split('.')[0] ?? '');
  return OTHER_SHORT_NAMES.get(plural) ?? plural;
}

/** The kind as its cluster calls it. */
export function kindOf(object: NamedObject): string {
  return object.kind === 'Other' ? object.realKind : object.kind;
}

function pluralOf(name: string): string {
  const word = name.toLowerCase().replaceAll('-', '');
  if (word.endsWith('ss')) return `${word}es`;
  return word.endsWith('s') ? word : `${word.replace(/(?<![aeiou])y$/, 'ie')}s`;
}
