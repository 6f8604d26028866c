import type { Common, PortReference } from '../parts/common';
import type { Selector } from '../parts/selector';

/** A selector that is missing here is not set. */
export interface PolicyPeer {
  readonly podSelector?: Selector;
  readonly namespaceSelector?: Selector;
  readonly cidr?: string;
  readonly except?: readonly string[];
}

export interface PolicyPort {
  readonly protocol: string;
  /** Without one, every port. */
  readonly port?: PortReference;
  readonly endPort?: number;
}

/** An empty list allows every peer, or every port. */
export interface PolicyRule {
  readonly peers: readonly PolicyPeer[];
  readonly ports: readonly PolicyPort[];
}

export interface NetworkPolicy extends Common<'NetworkPolicy'> {
  readonly podSelector?: Selector;
  /** `Ingress` and `Egress`: the directions in which only what a rule allows may pass. */
  readonly policyTypes?: readonly string[];
  readonly ingress?: readonly PolicyRule[];
  readonly egress?: readonly PolicyRule[];
}
