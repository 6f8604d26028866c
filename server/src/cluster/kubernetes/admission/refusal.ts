// Why the API server's admission refuses an object, and how it words that.
import type { Excess } from './quota';

export type Refusal =
  | { readonly by: 'service account'; readonly name: string }
  | { readonly by: 'quota'; readonly name: string; readonly excesses: readonly Excess[] }
  | { readonly by: 'quota'; readonly name: string; readonly unstated: readonly string[] }
  /** The message does not name the LimitRange. */
  | { readonly by: 'limit range'; readonly name?: string; readonly breach: string }
  | { readonly by: 'pod security'; readonly level: string; readonly violations: readonly string[] }
  | { readonly by: 'class'; readonly kind: 'PriorityClass' | 'RuntimeClass'; readonly name: string };

type Reader = readonly [RegExp, (first: string, ...rest: string[]) => Refusal];

const READERS: readonly Reader[] = [
  [
    /looking up service account [\w.-]+\/([\w.-]+): serviceaccount "/,
    (name) => ({ by: 'service account', name }),
  ],
  [
    /exceeded quota: ([\w.-]+), requested: (\S+), used: (\S+), limited: ([^\s"]+)/,
    (name, ...lists) => ({ by: 'quota', name, excesses: excessesIn(lists) }),
  ],
  [
    /failed quota: ([\w.-]+): must specify (.+)/,
    (name, list) => ({
      by: 'quota',
      name,
      unstated: list.match(/(?:limits\.|requests\.)?\b(?:cpu|memory)\b/g) ?? [],
    }),
  ],
  [
    /((?:m(?:in|ax)imum [\w./-]{1,80} usage|\b[\w-]{1,40} max limit to request ratio) per \w+ is [^,\]]+(?:, but [^,\]]+)?)/,
    (breach) => ({ by: 'limit range', breach }),
  ],
  [
    /violates PodSecurity "(\w+):[^"]*": (.+)/,
    (level, list) => ({
      by: 'pod security',
      level,
      violations: list.replace(/ \([^()]*\)/g, '').split(', '),
    }),
  ],
  [/no PriorityClass with name (\S+) was found/, (name) => ({ by: 'class', kind: 'PriorityClass', name })],
  [/RuntimeClass "([^"]+)" not found/, (name) => ({ by: 'class', kind: 'RuntimeClass', name })],
];

export function refusalIn(message: string): Refusal | undefined {
  for (const [wording, read] of READERS) {
    const [, first, ...rest] = wording.exec(message) ?? [];
    if (first) return read(first, ...rest);
  }
  return undefined;
}

/** From three lists such as `requests.cpu=1,pods=1`. */
function excessesIn(lists: readonly string[]): Excess[] {
  const [requested, used, hard] = lists.map(
    (list) => new Map(list.split(',').map((pair) => pair.split('=', 2) as [string, string])),
  );
  return [...(requested ?? [])].map(([resource, amount]) => ({
    resource,
    requested: amount,
    used: used?.get(resource) ?? '0',
    hard: hard?.get(resource) ?? '0',
  }));
}
