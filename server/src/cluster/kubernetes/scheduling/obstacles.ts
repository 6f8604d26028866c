// Of all that the filters object to, what decides that a pod has no node.
import type { Node } from '../../../objects/kinds/node';
import type { PersistentVolume } from '../../../objects/kinds/persistent-volume';
import type { Pod } from '../../../objects/kinds/pod';
import type { PodSpec } from '../../../objects/parts/pod-spec';
import { nodeObjections, type Host } from './node-filters';
import { isControlPlaneTaint, latestFilterFirst, type Objection, type Obstacle } from './objection';
import { topologyFilters, type PlacedPods } from './topology-filters';

interface Refusal {
  readonly node: Node;
  readonly objections: readonly Objection[];
}

/** These say which nodes the pod is meant for. */
const CHOICES: readonly Objection['filter'][] = ['node selector', 'node affinity', 'volume affinity'];

/** The decisive one first. Empty if a node would take the pod, as far as the objects show. */
export function obstaclesTo(
  pod: Pod,
  volumes: readonly PersistentVolume[],
  hosts: readonly Host[],
  placed: PlacedPods,
): Obstacle[] {
  const alone = hosts.map((host) => ({
    node: host.node,
    objections: nodeObjections(pod.spec, volumes, host),
  }));
  const eligible = alone.filter(isChosen).map(({ node }) => node);
  const filters = topologyFilters(pod, placed, eligible);
  const refusals = alone.map(({ node, objections }) => ({
    node,
    objections: [...objections, ...filters.flatMap((filter) => filter(node) ?? [])],
  }));
  if (refusals.some(({ objections }) => objections.length === 0)) return [];

  const workers = refusals.filter((refusal) => !isReserved(refusal));
  const isMeantForOthers =
    workers.length === 0 || (!workers.some(isChosen) && asksForLabel(pod.spec, eligible));
  const candidates = isMeantForOthers ? refusals : workers;
  const chosen = candidates.filter(isChosen);
  if (chosen.length > 0) return gather(chosen);
  return gather(
    candidates.map(({ node, objections }) => ({
      node,
      objections: objections.filter(({ filter }) => CHOICES.includes(filter)),
    })),
  );
}

export function isControlPlane({ roles = [], labels = {} }: Node): boolean {
  return ['control-plane', 'master'].some(
    (role) => roles.includes(role) || `node-role.kubernetes.io/${role}` in labels,
  );
}

/** A control-plane node is closed to workloads on purpose, by a taint or a cordon. */
function isReserved({ node, objections }: Refusal): boolean {
  return objections.some(
    (one) => isControlPlaneTaint(one) || (one.filter === 'cordon' && isControlPlane(node)),
  );
}

function isChosen({ objections }: Refusal): boolean {
  return !objections.some(({ filter }) => CHOICES.includes(filter));
}

/** Whether the pod picks these nodes, and they are not just what is left once it has ruled the others out. */
function asksForLabel({ nodeAffinity = [] }: PodSpec, eligible: readonly Node[]): boolean {
  const rulesOut = nodeAffinity.some(({ labels, fields }) =>
    [...labels, ...fields].some(({ operator }) => operator === 'NotIn' || operator === 'DoesNotExist'),
  );
  return eligible.length > 0 && !rulesOut;
}

/** Only the nodes with the fewest objections count: they come nearest to taking the pod. */
function gather(refusals: readonly Refusal[]): Obstacle[] {
  const fewest = Math.min(...refusals.map(({ objections }) => objections.length));
  const byKind = new Map<string, { objection: Objection; nodes: Set<string> }>();
  for (const { node, objections } of refusals) {
    if (objections.length > fewest) continue;
    for (const objection of objections) {
      const known = byKind.get(kindOf(objection)) ?? { objection, nodes: new Set() };
      byKind.set(kindOf(objection), known);
      known.nodes.add(node.name);
      if (freeIn(objection) > freeIn(known.objection)) known.objection = objection;
    }
  }
  const obstacles = [...byKind.values()].map(({ objection, nodes }) => ({
    objection,
    count: nodes.size,
    nodes: [...nodes],
  }));
  // The pod's own anti-affinity and that of its siblings are one rule.
  const hasOwn = byKind.has('pod anti-affinity');
  return obstacles
    .filter(({ objection }) => !hasOwn || objection.filter !== 'existing anti-affinity')
    .sort((one, other) => other.count - one.count || latestFilterFirst(one, other));
}

function kindOf(objection: Objection): string {
  if (objection.filter === 'resource') return objection.resource;
  return objection.filter === 'taint' ? `taint ${objection.taint?.key}` : objection.filter;
}

function freeIn(objection: Objection): number {
  return objection.filter === 'resource' ? (objection.room?.free ?? 0) : 0;
}
