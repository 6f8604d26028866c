// The quotas that the description of a namespace prints under its own fields.
import type { Found } from '../context';
import { usageOf } from '../kinds/resource-quota';
import { listIn } from '../values';
import { linesOf, rowsIn, type Entry } from './entry';

export function quotasOfNamespace(root: Entry, namespace: string): Found[] {
  const entries = root.entries.find(({ text }) => text === 'Resource Quotas')?.entries ?? [];
  const starts = entries.flatMap(({ key }, at) => (key === 'Name' ? at : []));
  return starts.flatMap((start, nth): Found[] => {
    const [first, ...rest] = entries.slice(start, starts[nth + 1]);
    if (!first?.value) return [];
    const own = {
      ...usageOf(rowsIn(linesOf({ ...first, value: '', entries: rest })) ?? []),
      scopes: listIn(rest.find(({ key }) => key === 'Scopes')?.value ?? ''),
    };
    const common = { kind: 'ResourceQuota', view: 'description', namespace, name: first.value } as const;
    return [{ object: { ...common, ...own }, place: first.place }];
  });
}
