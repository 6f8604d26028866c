// kubectl has no describer for most kinds, and prints their documents: keys as titles, and lists without dashes.
import type { JsonObject } from '../../scan/json-record';
import { linesOf, type Entry } from './entry';

/** The document that such a description was printed from. */
export function documentOf(root: Entry): JsonObject {
  const fields = Object.fromEntries(root.entries.map((entry) => [fieldOf(entry.key), valueOf(entry)]));
  const { name, namespace, metadata } = fields;
  return { ...fields, metadata: { ...(typeof metadata === 'object' && metadata), name, namespace } };
}

function valueOf(entry: Entry): unknown {
  const { value, entries } = entry;
  if (entries.length === 0) return value;
  if (entries.some(({ key }) => key === '')) return linesOf(entry);
  // Keys are sorted, so one that does not come after the last begins the next item.
  const items: [string, unknown][][] = [];
  for (const child of entries) {
    const [field, item] = [fieldOf(child.key), items.at(-1)];
    if (item && field > (item.at(-1)?.[0] ?? '')) item.push([field, valueOf(child)]);
    else items.push([[field, valueOf(child)]]);
  }
  const objects = items.map((item) => Object.fromEntries(item));
  return objects.length === 1 ? objects[0] : objects;
}

/** `apiGroups`, for `API Groups`. */
function fieldOf(title: string): string {
  const [first = '', ...rest] = title.split(' ');
  return first.toLowerCase() + rest.join('');
}
