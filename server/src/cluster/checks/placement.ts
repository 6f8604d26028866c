// Why a pod has no node: by the scheduler's filters against each node, or else by the scheduler's own account.
import { group } from 'd3-array';
import type { Node } from '../../objects/kinds/node';
import type { PersistentVolume } from '../../objects/kinds/persistent-volume';
import type { Pod } from '../../objects/kinds/pod';
import type { PodSpec } from '../../objects/parts/pod-spec';
import { memoise } from '../../store/memoise';
import type { Place } from '../../store/table';
import type { Cluster } from '../cluster';
import { conditionOf } from '../health/conditions';
import type { Known } from '../inventory/inventory';
import { hostOf, type Host } from '../kubernetes/scheduling/node-filters';
import type { Obstacle } from '../kubernetes/scheduling/objection';
import { obstaclesTo } from '../kubernetes/scheduling/obstacles';
import { obstaclesIn } from '../kubernetes/scheduling/scheduler-message';
import type { PlacedPods } from '../kubernetes/scheduling/topology-filters';
import { matchesSelector } from '../kubernetes/selectors';
import { eventsAbout, hasEnded, isLive, specOf } from './objects';

export interface SchedulerSays {
  readonly message: string;
  readonly place: Place;
}

export function schedulerSays(pod: Known<Pod>, cluster: Cluster): SchedulerSays | undefined {
  const [event] = eventsAbout(cluster.entityOf(pod), cluster, 'FailedScheduling');
  const message = conditionOf(pod.object, 'PodScheduled')?.message;
  return message
    ? { message, place: pod.place }
    : event && { message: event.object.message, place: event.place };
}

export function claimNotFoundFor(pod: Known<Pod>, cluster: Cluster): string | undefined {
  return /persistentvolumeclaim "([^"]+)" not found/.exec(schedulerSays(pod, cluster)?.message ?? '')?.[1];
}

/** The decisive one first. Replicas meet the same, so each owner is worked out once. */
export function obstaclesOf(pod: Known<Pod>, cluster: Cluster): readonly Obstacle[] {
  const { hosts, nodes, placed, answers } = surveyOf(cluster);
  const spec = specOf(pod, cluster);
  const volumes = boundVolumesOf(pod.object.namespace ?? '', spec, cluster);
  const message = schedulerSays(pod, cluster)?.message ?? '';
  const entity = cluster.entityOf(pod);
  const owner = cluster.ownerOf(entity);
  // A DaemonSet pins each of its pods to one node, which only the pod itself shows.
  const isPinned = owner?.kind === 'DaemonSet';
  const key = [(isPinned || !owner ? entity : owner).id, message, ...volumes.map(({ name }) => name)].join(
    ' ',
  );
  const known = answers.get(key);
  if (known) return known;

  const counted = Number(/\/(\d+) nodes are available/.exec(message)?.[1]);
  const hasAll = counted > 0 ? counted === nodes.length : cluster.inventory.isListed('Node', '');
  const modelled = hasAll ? obstaclesTo({ ...pod.object, spec }, volumes, hosts, placed) : [];
  const obstacles = modelled.length > 0 ? modelled : obstaclesIn(message, nodes);
  answers.set(key, obstacles);
  return obstacles;
}

function boundVolumesOf(
  namespace: string,
  { volumes = [] }: PodSpec,
  { inventory }: Cluster,
): PersistentVolume[] {
  return volumes.flatMap(({ claim }) => {
    const name = claim && inventory.get('PersistentVolumeClaim', namespace, claim)?.object.volumeName;
    return (name && inventory.get('PersistentVolume', '', name)?.object) || [];
  });
}

interface Survey {
  readonly nodes: readonly Node[];
  readonly hosts: readonly Host[];
  readonly placed: PlacedPods;
  readonly answers: Map<string, readonly Obstacle[]>;
}

const surveyOf = memoise((cluster: Cluster): Survey => {
  const { inventory } = cluster;
  const nodes = inventory.all('Node').flatMap(({ object }) => (isLive(object) ? object : []));
  const pods = inventory
    .all('Pod')
    .filter(({ object }) => object.spec.nodeName && object.view !== 'manifest' && !hasEnded(object))
    .map((known): Pod => ({ ...known.object, spec: specOf(known, cluster) }));
  const byNode = group(pods, ({ spec }) => spec.nodeName);
  const byNamespace = group(pods, ({ namespace }) => namespace);
  const byLabel = indexByLabel(pods, ({ labels = {} }) => Object.entries(labels));
  const byAvoidedLabel = indexByLabel(pods, ({ spec: { podAntiAffinity = [] } }) =>
    podAntiAffinity.flatMap(({ selector = [] }) =>
      selector.flatMap(({ key, values }) => values.map((value) => [key, value] as const)),
    ),
  );
  const placed: PlacedPods = {
    matching(namespace, selector) {
      const all = byNamespace.get(namespace) ?? [];
      if (!inventory.isListed('Pod', namespace) || (all.length > 0 && !all[0]?.labels)) return undefined;
      const exact = selector.find(({ operator }) => operator === 'In');
      const some = exact
        ? byLabel(
            namespace,
            exact.values.map((value) => [exact.key, value]),
          )
        : all;
      return some.filter(({ labels = {} }) => matchesSelector(selector, labels));
    },
    avoiding: ({ namespace = '', labels = {} }) => byAvoidedLabel(namespace, Object.entries(labels)),
    nodeOf: ({ spec }) => inventory.get('Node', '', spec.nodeName ?? '')?.object,
  };
  return {
    nodes,
    hosts: nodes.map((node) => hostOf(node, byNode.get(node.name) ?? [])),
    placed,
    answers: new Map(),
  };
});

type Label = readonly [key: string, value: string];

/** Gives the pods of a namespace that are filed under any of the labels. */
function indexByLabel(
  pods: readonly Pod[],
  labelsOf: (pod: Pod) => readonly Label[],
): (namespace: string, labels: readonly Label[]) => Pod[] {
  const entries = pods.flatMap((pod) =>
    labelsOf(pod).map((label) => ({ pod, key: [pod.namespace, ...label].join(' ') })),
  );
  const index = group(entries, ({ key }) => key);
  return (namespace, labels) => [
    ...new Set(
      labels.flatMap((label) => index.get([namespace, ...label].join(' ')) ?? []).map(({ pod }) => pod),
    ),
  ];
}
