// What a pod asks of its node. Preferences are left out, since they keep no pod from running.
import type { Labels } from './common';
import type { NodeSelectorTerm, Selector } from './selector';

export interface Toleration {
  /** '' tolerates every key. */
  readonly key: string;
  readonly operator: 'Equal' | 'Exists';
  readonly value: string;
  /** '' tolerates every effect. */
  readonly effect: string;
  readonly seconds?: number;
}

export interface PodAffinityTerm {
  /** Without one, the term selects no pod. */
  readonly selector?: Selector;
  readonly topologyKey: string;
  readonly namespaces: readonly string[];
  readonly namespaceSelector?: Selector;
}

export interface TopologySpread {
  readonly topologyKey: string;
  readonly maxSkew: number;
  readonly minDomains?: number;
  readonly whenUnsatisfiable: string;
  readonly selector?: Selector;
}

export interface Placement {
  /** '' until it is scheduled. */
  readonly nodeName?: string;
  readonly nodeSelector?: Labels;
  /** A node must meet one of the terms, if there are any. No description shows affinity. */
  readonly nodeAffinity?: readonly NodeSelectorTerm[];
  readonly podAffinity?: readonly PodAffinityTerm[];
  readonly podAntiAffinity?: readonly PodAffinityTerm[];
  readonly topologySpread?: readonly TopologySpread[];
  readonly tolerations?: readonly Toleration[];
  readonly schedulingGates?: readonly string[];
  readonly schedulerName?: string;
  readonly priorityClass?: string;
  readonly priority?: number;
  readonly runtimeClass?: string;
}
