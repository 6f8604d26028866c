import type { Common } from '../parts/common';
import type { Resources } from '../parts/quantity';

export interface Taint {
  readonly key: string;
  readonly value: string;
  readonly effect: string;
}

/** A pod as a node's description lists it. */
export interface NodePod {
  readonly namespace: string;
  readonly name: string;
  readonly requests: Resources;
  readonly limits: Resources;
  readonly ageMs?: number;
}

export interface Node extends Common<'Node'> {
  readonly roles?: readonly string[];
  readonly taints?: readonly Taint[];
  readonly isUnschedulable?: boolean;
  readonly capacity?: Resources;
  readonly allocatable?: Resources;
  /** The sum of its pods' requests. Only a description has this, its pods and its lease. */
  readonly requested?: Resources;
  readonly podCount?: number;
  readonly pods?: readonly NodePod[];
  readonly leaseRenewedMs?: number;
  readonly addresses?: readonly { readonly type: string; readonly address: string }[];
  readonly podCidrs?: readonly string[];
  readonly kubeletVersion?: string;
  readonly runtimeVersion?: string;
  readonly kernelVersion?: string;
  readonly osImage?: string;
  readonly architecture?: string;
}
