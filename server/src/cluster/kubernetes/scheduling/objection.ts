import type { Taint } from '../../../objects/kinds/node';
import type { PodAffinityTerm, TopologySpread } from '../../../objects/parts/placement';

/** Why one of the scheduler's filters refuses a node. What only the objects show is missing where it was read from an Event. */
export type Objection =
  | { readonly filter: 'cordon' }
  | { readonly filter: 'taint'; readonly taint?: Taint }
  | { readonly filter: 'node selector' }
  | { readonly filter: 'node affinity' }
  /** The scheduler has one message for both. */
  | { readonly filter: 'node selector or affinity' }
  | { readonly filter: 'host port'; readonly port?: number; readonly holder?: string }
  | { readonly filter: 'resource'; readonly resource: string; readonly room?: Room }
  /** Another pod has its `ReadWriteOncePod` claim. */
  | { readonly filter: 'claim in use' }
  /** A claim that waits for its first pod finds no volume there. */
  | { readonly filter: 'volume binding' }
  | { readonly filter: 'volume affinity'; readonly volume?: string }
  | {
      readonly filter: 'topology spread';
      readonly constraint?: TopologySpread;
      readonly lacksLabel?: boolean;
    }
  | { readonly filter: 'pod affinity'; readonly term?: PodAffinityTerm }
  | { readonly filter: 'pod anti-affinity'; readonly term?: PodAffinityTerm }
  /** A pod that is already there keeps this one away. */
  | { readonly filter: 'existing anti-affinity'; readonly holder?: string }
  | { readonly filter: 'other'; readonly text: string };

export interface Room {
  readonly allocatable: number;
  readonly free: number;
}

/** The same objection from several nodes. */
export interface Obstacle {
  /** For a resource, that of the node with the most room. */
  readonly objection: Objection;
  readonly count: number;
  /** Empty where it was read from an Event. */
  readonly nodes: readonly string[];
}

/** In the order in which the scheduler runs them. A node reports only the first that it fails. */
const FILTERS: readonly Objection['filter'][] = [
  'cordon',
  'taint',
  'node selector',
  'node affinity',
  'node selector or affinity',
  'host port',
  'resource',
  'claim in use',
  'volume binding',
  'volume affinity',
  'other',
  'topology spread',
  'pod affinity',
  'pod anti-affinity',
  'existing anti-affinity',
];

/** The nodes that passed the most filters came nearest to taking the pod. */
export function latestFilterFirst(one: Obstacle, other: Obstacle): number {
  const order = ({ objection }: Obstacle): number => FILTERS.indexOf(objection.filter);
  return order(other) - order(one) || other.count - one.count;
}

export function isControlPlaneTaint(objection: Objection): boolean {
  return (
    objection.filter === 'taint' &&
    /^node-role\.kubernetes\.io\/(?:control-?plane|master|etcd)$/.test(objection.taint?.key ?? '')
  );
}
