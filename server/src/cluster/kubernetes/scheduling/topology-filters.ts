// The scheduler's filters that look at other pods: affinity, anti-affinity and topology spread.
import type { Node } from '../../../objects/kinds/node';
import type { Pod } from '../../../objects/kinds/pod';
import type { PodAffinityTerm, TopologySpread } from '../../../objects/parts/placement';
import type { Selector } from '../../../objects/parts/selector';
import { matchesSelector } from '../selectors';
import type { Objection } from './objection';

/** The pods that are on a node, and have not ended. */
export interface PlacedPods {
  /** Undefined unless the namespace's pods were listed. */
  matching(namespace: string, selector: Selector): readonly Pod[] | undefined;
  /** Those whose anti-affinity names one of its labels. */
  avoiding(pod: Pod): readonly Pod[];
  nodeOf(pod: Pod): Node | undefined;
}

type Filter = (node: Node) => Objection | undefined;

/** `eligible` are the nodes that the pod's selector and affinity allow, over which it is spread. */
export function topologyFilters(pod: Pod, placed: PlacedPods, eligible: readonly Node[]): Filter[] {
  const { podAffinity = [], podAntiAffinity = [], topologySpread = [] } = pod.spec;
  return [
    ...topologySpread
      .filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule')
      .map((constraint) => spreadFilter(pod, constraint, placed, eligible)),
    ...podAffinity.map((term) => affinityFilter(pod, term, placed)),
    ...podAntiAffinity.map((term): Filter => {
      const domains = countByDomain(selectedBy(pod, term, placed) ?? [], term.topologyKey, placed);
      return (node) =>
        domains.has(node.labels?.[term.topologyKey]) ? { filter: 'pod anti-affinity', term } : undefined;
    }),
    ...placed.avoiding(pod).flatMap((other) =>
      (other.spec.podAntiAffinity ?? [])
        .filter((term) => selects(other, term, pod))
        .map(({ topologyKey }): Filter => {
          const domains = countByDomain([other], topologyKey, placed);
          return (node) =>
            domains.has(node.labels?.[topologyKey])
              ? { filter: 'existing anti-affinity', holder: other.name }
              : undefined;
        }),
    ),
  ];
}

function affinityFilter(pod: Pod, term: PodAffinityTerm, placed: PlacedPods): Filter {
  const selected = selectedBy(pod, term, placed);
  if (!selected) return () => undefined;
  const domains = countByDomain(selected, term.topologyKey, placed);
  // The first of a group of pods that want to be together may go anywhere.
  const isFirst = selected.length === 0 && selects(pod, term, pod);
  return ({ labels }) => {
    const domain = labels?.[term.topologyKey];
    const fits = !labels || (domain !== undefined && (isFirst || domains.has(domain)));
    return fits ? undefined : { filter: 'pod affinity', term };
  };
}

function spreadFilter(
  pod: Pod,
  constraint: TopologySpread,
  placed: PlacedPods,
  eligible: readonly Node[],
): Filter {
  const { topologyKey, maxSkew, minDomains = 1, selector } = constraint;
  const selected = selector && placed.matching(pod.namespace ?? '', selector);
  const counts = countByDomain(selected ?? [], topologyKey, placed);
  const domains = new Set(eligible.flatMap(({ labels }) => labels?.[topologyKey] ?? []));
  const least = domains.size < minDomains ? 0 : Math.min(...[...domains].map((one) => counts.get(one) ?? 0));
  const itself = selector && matchesSelector(selector, pod.labels ?? {}) ? 1 : 0;
  return ({ labels }) => {
    if (!labels) return undefined;
    const domain = labels[topologyKey];
    if (domain === undefined) return { filter: 'topology spread', constraint, lacksLabel: true };
    return (counts.get(domain) ?? 0) + itself - least > maxSkew
      ? { filter: 'topology spread', constraint }
      : undefined;
  };
}

function namespacesOf(owner: Pod, { namespaces }: PodAffinityTerm): readonly string[] {
  return namespaces.length > 0 ? namespaces : [owner.namespace ?? ''];
}

/** Undefined where that is not known, as for namespaces that are chosen by their labels. */
function selectedBy(owner: Pod, term: PodAffinityTerm, placed: PlacedPods): readonly Pod[] | undefined {
  const { selector } = term;
  if (!selector) return [];
  if (term.namespaceSelector) return undefined;
  const lists = namespacesOf(owner, term).map((namespace) => placed.matching(namespace, selector));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function selects(owner: Pod, term: PodAffinityTerm, { namespace = '', labels = {} }: Pod): boolean {
  return (
    !!term.selector && namespacesOf(owner, term).includes(namespace) && matchesSelector(term.selector, labels)
  );
}

function countByDomain(
  pods: readonly Pod[],
  topologyKey: string,
  placed: PlacedPods,
): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const pod of pods) {
    const domain = placed.nodeOf(pod)?.labels?.[topologyKey];
    if (domain !== undefined) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return counts;
}
