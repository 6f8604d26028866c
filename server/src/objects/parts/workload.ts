import type { Common } from './common';
import type { PodTemplate } from './pod-spec';
import type { Selector } from './selector';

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
  readonly revision?: string;
  /** `RollingUpdate`, `Recreate` or `OnDelete` */
  readonly strategy?: string;
}
