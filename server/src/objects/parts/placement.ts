// What a pod asks of its node. Preferences are left out, since they keep no pod from running.
import type { JsonObject } from '../../scan/json-record';
import { linesIn, valueIn, type Entry } from '../descriptions/entry';
import { integerOf, labelsIn, labelsOf, objectOf, objectsOf, textOf, textsOf } from '../values';
import type { Labels } from './common';
import { nodeTermsOf, selectorIn, selectorOf, type NodeSelectorTerm, type Selector } from './selector';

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

const TOLERATION = /^(?!op=)([^\s=:]*)(?:=([^\s:]*))?(?::(\w+))?/;
const SPREAD = /^(\S+):(\w+) when max skew (\d+) is exceeded(?: for selector (.*))?/;

export function placementOf(spec: JsonObject): Placement {
  const affinity = objectOf(spec.affinity);
  const required = (key: string): unknown =>
    objectOf(affinity[key]).requiredDuringSchedulingIgnoredDuringExecution;
  return {
    nodeName: textOf(spec.nodeName) ?? '',
    nodeSelector: labelsOf(spec.nodeSelector),
    nodeAffinity: nodeTermsOf(required('nodeAffinity')),
    podAffinity: objectsOf(required('podAffinity')).map(affinityTermOf),
    podAntiAffinity: objectsOf(required('podAntiAffinity')).map(affinityTermOf),
    topologySpread: objectsOf(spec.topologySpreadConstraints).map((spread) => ({
      topologyKey: textOf(spread.topologyKey) ?? '',
      maxSkew: integerOf(spread.maxSkew) ?? 1,
      minDomains: integerOf(spread.minDomains),
      whenUnsatisfiable: textOf(spread.whenUnsatisfiable) ?? 'DoNotSchedule',
      selector: selectorOf(spread.labelSelector),
    })),
    tolerations: objectsOf(spec.tolerations).map((toleration) => ({
      key: textOf(toleration.key) ?? '',
      operator: toleration.operator === 'Exists' ? 'Exists' : 'Equal',
      value: textOf(toleration.value) ?? '',
      effect: textOf(toleration.effect) ?? '',
      seconds: integerOf(toleration.tolerationSeconds),
    })),
    schedulingGates: objectsOf(spec.schedulingGates).flatMap(({ name }) => textOf(name) ?? []),
    schedulerName: textOf(spec.schedulerName) ?? 'default-scheduler',
    priorityClass: textOf(spec.priorityClassName) ?? '',
    priority: integerOf(spec.priority),
    runtimeClass: textOf(spec.runtimeClassName) ?? '',
  };
}

/** Of a pod's description, or of a workload's `Pod Template`. */
export function describedPlacement(pod: Entry): Placement {
  const tolerations = linesIn(pod, 'Tolerations')?.map(tolerationIn);
  return {
    nodeName: valueIn(pod, 'Node')?.split('/')[0],
    nodeSelector: labelsIn(linesIn(pod, 'Node-Selectors')?.join()),
    // A pod without constraints has no line for them.
    topologySpread: linesIn(pod, 'Topology Spread Constraints')?.flatMap(spreadIn) ?? (tolerations && []),
    tolerations,
    priorityClass: valueIn(pod, 'Priority Class Name') ?? '',
    priority: integerOf(valueIn(pod, 'Priority')),
    runtimeClass: valueIn(pod, 'Runtime Class Name'),
  };
}

function affinityTermOf(term: JsonObject): PodAffinityTerm {
  return {
    selector: selectorOf(term.labelSelector),
    topologyKey: textOf(term.topologyKey) ?? '',
    namespaces: textsOf(term.namespaces),
    namespaceSelector: selectorOf(term.namespaceSelector),
  };
}

/** `dedicated=db:NoSchedule`, or `node.kubernetes.io/not-ready:NoExecute op=Exists for 300s`. */
function tolerationIn(line: string): Toleration {
  const [, key = '', value = '', effect = ''] = TOLERATION.exec(line) ?? [];
  const operator = line.includes('op=Exists') || key === '' ? 'Exists' : 'Equal';
  return { key, operator, value, effect, seconds: integerOf(/ for (\d+)s$/.exec(line)?.[1]) };
}

function spreadIn(line: string): TopologySpread[] {
  const [, topologyKey, whenUnsatisfiable = '', maxSkew, selector] = SPREAD.exec(line) ?? [];
  return topologyKey
    ? [{ topologyKey, maxSkew: Number(maxSkew), whenUnsatisfiable, selector: selectorIn(selector) }]
    : [];
}
