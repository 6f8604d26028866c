import type { JsonObject } from '../../scan/json-record';
import { entryOf, linesIn, linesOf, type Entry } from '../descriptions/entry';
import { flagOf, objectOf, objectsOf, textOf } from '../values';

/** A Secret or a ConfigMap that a pod needs. */
export interface DataReference {
  readonly kind: 'Secret' | 'ConfigMap';
  readonly name: string;
  /** The keys that it asks for by name. */
  readonly keys?: readonly string[];
  readonly isOptional?: boolean;
}

export interface Variable {
  readonly name: string;
  /** It may be a credential: print it only where a finding rests on it, and then masked. */
  readonly value?: string;
  readonly from?: DataReference;
  /** A field or a resource of the pod itself, such as `status.podIP`. */
  readonly field?: string;
}

const KEY_REFERENCE = /^<set to the key '([^']*)' (in secret|of config map) '([^']*)'>\s+Optional: (\w+)/;
const OWN_FIELD = /\((?:v1:([^()\s]+)|((?:limits|requests)\.[\w-]+))\)$/;
const SOURCE = /^(\S+)\s+(ConfigMap|Secret)\b.*Optional: (\w+)$/;
/** Enough for any address. Longer values are scripts, certificates and the like. */
const MAX_VALUE_LENGTH = 1024;

export function dataReferenceOf(kind: DataReference['kind'], value: unknown): DataReference[] {
  return objectsOf(value).map((source) => ({
    kind,
    name: textOf(source.name ?? source.secretName) ?? '',
    keys: [source, ...objectsOf(source.items)].flatMap(({ key }) => textOf(key) ?? []),
    isOptional: flagOf(source.optional) ?? false,
  }));
}

export function variablesOf(container: JsonObject): Variable[] {
  return objectsOf(container.env).map((variable) => {
    const source = objectOf(variable.valueFrom);
    const [from] = [
      ...dataReferenceOf('Secret', source.secretKeyRef),
      ...dataReferenceOf('ConfigMap', source.configMapKeyRef),
    ];
    const field = textOf(objectOf(source.fieldRef).fieldPath ?? objectOf(source.resourceFieldRef).resource);
    const value = from || field ? undefined : (textOf(variable.value) ?? '').slice(0, MAX_VALUE_LENGTH);
    return { name: textOf(variable.name) ?? '', value, from, field };
  });
}

export function variableSourcesOf(container: JsonObject): DataReference[] {
  return objectsOf(container.envFrom).flatMap(({ secretRef, configMapRef }) => [
    ...dataReferenceOf('Secret', secretRef),
    ...dataReferenceOf('ConfigMap', configMapRef),
  ]);
}

export function describedVariables(container: Entry): Variable[] | undefined {
  return entryOf(container, 'Environment')?.entries.map((variable) => {
    const { key: name, value } = variable;
    const [, key, where, source = '', optional] = KEY_REFERENCE.exec(value) ?? [];
    const kind = where === 'in secret' ? 'Secret' : 'ConfigMap';
    if (key !== undefined)
      return { name, from: { kind, name: source, keys: [key], isOptional: flagOf(optional) } };
    const field = OWN_FIELD.exec(value);
    if (field) return { name, field: field[1] ?? field[2] };
    return { name, value: linesOf(variable).join('\n').slice(0, MAX_VALUE_LENGTH) };
  });
}

export function describedVariableSources(container: Entry): DataReference[] {
  return (linesIn(container, 'Environment Variables from') ?? []).flatMap((line) => {
    const [, name, kind, optional] = SOURCE.exec(line) ?? [];
    return name
      ? { kind: kind === 'Secret' ? kind : 'ConfigMap', name, keys: [], isOptional: flagOf(optional) }
      : [];
  });
}
