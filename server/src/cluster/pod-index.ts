import { least } from 'd3-array';
import type { Labels } from '../objects/parts/common';
import type { Entity } from './entity';
import type { Inventory } from './inventory/inventory';
import { MultiMap } from './multi-map';
import { subjectOf, type Registry } from './registry';

interface Labelled {
  readonly entity: Entity;
  readonly labels: Labels;
}

/** Pods by their labels, and workloads by those of the pods that they would make. */
export class PodIndex {
  private readonly byLabel = new MultiMap<string, Labelled>();

  constructor(registry: Registry, inventory: Inventory) {
    for (const { object } of inventory.objects) {
      const isTemplate =
        object.kind === 'Deployment' || object.kind === 'StatefulSet' || object.kind === 'DaemonSet';
      const labels = object.kind === 'Pod' ? object.labels : isTemplate ? object.template?.labels : undefined;
      if (!labels) continue;
      const entity = registry.resolve(subjectOf(object));
      for (const label of Object.entries(labels))
        this.byLabel.add(keyOf(entity.namespace, label), { entity, labels });
    }
  }

  /** The pods, and the workloads, that have them all. No labels select nothing. */
  withLabels(namespace: string | undefined, wanted: Labels): Entity[] {
    const entries = Object.entries(wanted);
    const fewest = least(
      entries.map((label) => this.byLabel.get(keyOf(namespace, label))),
      ({ length }) => length,
    );
    return (fewest ?? [])
      .filter(({ labels }) => entries.every(([key, value]) => labels[key] === value))
      .map(({ entity }) => entity);
  }
}

function keyOf(namespace: string | undefined, [key, value]: readonly [string, string]): string {
  return `${namespace} ${key}=${value}`;
}
