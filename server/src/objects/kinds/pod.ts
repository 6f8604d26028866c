import type { Common } from '../parts/common';
import type { ContainerStatus } from '../parts/container-status';
import type { PodSpec } from '../parts/pod-spec';

export interface Pod extends Common<'Pod'> {
  readonly spec: PodSpec;
  readonly phase?: string;
  /** The pod's own, such as `Evicted`. */
  readonly reason?: string;
  readonly message?: string;
  readonly ip?: string;
  readonly hostIp?: string;
  readonly startedMs?: number;
  readonly qosClass?: string;
  readonly nominatedNode?: string;
  /** Init containers first. Empty until the pod reaches a node. */
  readonly statuses?: readonly ContainerStatus[];
  /** What a table says in place of the statuses. */
  readonly summary?: PodSummary;
}

export interface PodSummary {
  /** `Running`, `CrashLoopBackOff`, `Init:0/2`, `Completed`… */
  readonly status: string;
  readonly ready: number;
  readonly containers: number;
  readonly restarts?: number;
  readonly lastRestartAgeMs?: number;
}
