import { linesIn, valueIn, type Entry } from '../descriptions/entry';
import type { ApiDocument, Own } from '../kinds/kind';
import { countsIn, integerOf, objectOf, textOf } from '../values';
import type { Common } from './common';
import { describedTemplate, templateOf, type PodTemplate } from './pod-spec';
import { selectorIn, selectorOf, type Selector } from './selector';

/** What keeps a number of pods running. A DaemonSet's counts are of nodes. */
export interface Workload<Kind extends string> extends Common<Kind> {
  readonly selector?: Selector;
  readonly template?: PodTemplate;
  readonly desired?: number;
  /** The pods that exist. */
  readonly current?: number;
  readonly ready?: number;
  readonly available?: number;
  readonly updated?: number;
  /** Its controller has not yet acted on its latest spec. */
  readonly isUnobserved?: boolean;
  readonly revision?: string;
  /** `RollingUpdate`, `Recreate` or `OnDelete` */
  readonly strategy?: string;
}

const REVISION = 'deployment.kubernetes.io/revision';

export function workloadOf({ root, spec, status }: ApiDocument): Own<Workload<string>> {
  const generation = root.status === undefined ? undefined : integerOf(objectOf(root.metadata).generation);
  const isUnobserved =
    generation === undefined ? undefined : (integerOf(status?.observedGeneration) ?? 0) < generation;
  // The API leaves out a count of zero, and the status is empty until a controller writes it.
  const count = (key: string): number | undefined =>
    status || isUnobserved ? (integerOf(status?.[key]) ?? 0) : undefined;
  return {
    selector: selectorOf(spec.selector),
    template: templateOf(spec.template),
    desired: integerOf(spec.replicas) ?? 1,
    current: count('replicas'),
    ready: count('readyReplicas'),
    available: count('availableReplicas'),
    updated: count('updatedReplicas'),
    isUnobserved,
    revision: textOf(objectOf(objectOf(root.metadata).annotations)[REVISION] ?? status?.updateRevision),
    strategy: textOf(objectOf(spec.strategy ?? spec.updateStrategy).type),
  };
}

export function describedWorkload(root: Entry): Own<Workload<string>> {
  const { desired, total, current = total, updated, available } = countsIn(valueIn(root, 'Replicas'));
  const revision = linesIn(root, 'Annotations')?.find((line) => line.startsWith(`${REVISION}:`));
  return {
    selector: selectorIn(valueIn(root, 'Selector')),
    template: describedTemplate(root),
    desired,
    current,
    available,
    updated,
    revision: textOf(revision?.slice(REVISION.length + 1)),
    strategy: valueIn(root, 'StrategyType', 'Update Strategy'),
  };
}
