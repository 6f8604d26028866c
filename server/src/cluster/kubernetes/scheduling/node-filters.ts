// The scheduler's filters that look at one node alone. What a view does not show raises no objection.
import type { Node, Taint } from '../../../objects/kinds/node';
import type { PersistentVolume } from '../../../objects/kinds/persistent-volume';
import type { Pod } from '../../../objects/kinds/pod';
import type { Toleration } from '../../../objects/parts/placement';
import type { PodSpec } from '../../../objects/parts/pod-spec';
import { exceeds, podRequests, type Amounts } from '../resources';
import { matchesNodeTerms, matchesSelector, selectorOf } from '../selectors';
import type { Objection } from './objection';

/** A node, with what the pods on it hold. */
export interface Host {
  readonly node: Node;
  /** At least this much: not every pod may have been collected. */
  readonly requested: Amounts;
  /** Pods by `port/protocol`. */
  readonly hostPorts: ReadonlyMap<string, string>;
}

const CORDON: Taint = { key: 'node.kubernetes.io/unschedulable', value: '', effect: 'NoSchedule' };
const ZONE_LABELS = ['topology.kubernetes.io/zone', 'topology.kubernetes.io/region'];

export function hostOf(node: Node, pods: readonly Pod[]): Host {
  const requested = new Map([['pods', Math.max(node.podCount ?? 0, pods.length)]]);
  const hostPorts = new Map<string, string>();
  for (const { name, spec } of pods) {
    for (const [resource, amount] of podRequests(spec)) {
      requested.set(resource, (requested.get(resource) ?? 0) + amount);
    }
    for (const { key } of hostPortsOf(spec)) hostPorts.set(key, name);
  }
  for (const [resource, { value }] of Object.entries(node.requested ?? {})) requested.set(resource, value);
  return { node, requested, hostPorts };
}

export function tolerates(tolerations: readonly Toleration[], taint: Taint): boolean {
  return tolerations.some(
    ({ key, operator, value, effect }) =>
      (effect === '' || effect === taint.effect) &&
      (key === '' || key === taint.key) &&
      (operator === 'Exists' || value === taint.value),
  );
}

/** `volumes` are those that the pod's claims are bound to. */
export function nodeObjections(spec: PodSpec, volumes: readonly PersistentVolume[], host: Host): Objection[] {
  return [
    ...taintObjections(spec, host.node),
    ...labelObjections(spec, volumes, host.node),
    ...hostPortsOf(spec)
      .filter(({ key }) => host.hostPorts.has(key))
      .map(({ key, port }): Objection => ({ filter: 'host port', port, holder: host.hostPorts.get(key) })),
    ...resourceObjections(spec, host),
  ];
}

function taintObjections({ tolerations }: PodSpec, { taints = [], isUnschedulable }: Node): Objection[] {
  if (!tolerations) return [];
  const others = taints.filter(({ key, effect }) => key !== CORDON.key && effect !== 'PreferNoSchedule');
  const isCordoned = isUnschedulable === true || taints.some(({ key }) => key === CORDON.key);
  const taint = others.find((one) => !tolerates(tolerations, one));
  return [
    ...(isCordoned && !tolerates(tolerations, CORDON) ? [{ filter: 'cordon' } as const] : []),
    ...(taint ? [{ filter: 'taint', taint } as const] : []),
  ];
}

function labelObjections(
  spec: PodSpec,
  volumes: readonly PersistentVolume[],
  { name, labels }: Node,
): Objection[] {
  if (!labels) return [];
  const { nodeSelector = {}, nodeAffinity = [] } = spec;
  const objections: Objection[] = [];
  if (!matchesSelector(selectorOf(nodeSelector), labels)) objections.push({ filter: 'node selector' });
  if (nodeAffinity.length > 0 && !matchesNodeTerms(nodeAffinity, name, labels)) {
    objections.push({ filter: 'node affinity' });
  }
  for (const { name: volume, nodeAffinity: terms = [], labels: own = {} } of volumes) {
    // A volume in several zones lists them as `a__b`.
    const isElsewhere = ZONE_LABELS.some(
      (key) => labels[key] && own[key]?.split('__').includes(labels[key]) === false,
    );
    if (isElsewhere || (terms.length > 0 && !matchesNodeTerms(terms, name, labels))) {
      objections.push({ filter: 'volume affinity', volume });
    }
  }
  return objections;
}

function hostPortsOf({ containers = [], hostNetwork }: PodSpec): { key: string; port: number }[] {
  return containers
    .flatMap(({ ports = [] }) => ports)
    .map(({ port, hostPort = 0, protocol }) => ({ port: hostNetwork ? port : hostPort, protocol }))
    .filter(({ port }) => port > 0)
    .map(({ port, protocol }) => ({ key: `${port}/${protocol}`, port }));
}

function resourceObjections(spec: PodSpec, { node, requested }: Host): Objection[] {
  const offered = node.allocatable;
  if (!offered) return [];
  const wanted: [string, number][] = [
    ...podRequests(spec),
    ...(offered.pods ? [['pods', 1] as [string, number]] : []),
  ];
  return wanted.flatMap(([resource, amount]): Objection[] => {
    const allocatable = offered[resource]?.value ?? 0;
    const free = Math.max(allocatable - (requested.get(resource) ?? 0), 0);
    return exceeds(amount, free) ? [{ filter: 'resource', resource, room: { allocatable, free } }] : [];
  });
}
