import type { PortReference } from './common';
import type { Resources } from './quantity';

export interface ContainerPort {
  readonly port: number;
  readonly protocol: string;
  /** Older descriptions leave it out. */
  readonly name?: string;
  /** 0 for none. */
  readonly hostPort?: number;
}

/** What a manifest leaves out has the API's default. */
export interface Probe {
  readonly type: 'liveness' | 'readiness' | 'startup';
  readonly handler: 'http' | 'tcp' | 'grpc' | 'exec' | 'unknown';
  readonly port?: PortReference;
  readonly host?: string;
  readonly path?: string;
  readonly scheme?: 'http' | 'https';
  readonly command?: readonly string[];
  readonly initialDelayMs: number;
  readonly timeoutMs: number;
  readonly periodMs: number;
  readonly successThreshold: number;
  readonly failureThreshold: number;
}

/** A Secret or a ConfigMap that a pod needs. */
export interface DataReference {
  readonly kind: 'Secret' | 'ConfigMap';
  readonly name: string;
  /** The keys that it asks for by name. */
  readonly keys?: readonly string[];
  readonly isOptional?: boolean;
}

export interface Variable {
  readonly name: string;
  /** It may be a credential: print it only where a finding rests on it, and then masked. */
  readonly value?: string;
  readonly from?: DataReference;
  /** A field or a resource of the pod itself, such as `status.podIP`. */
  readonly field?: string;
}

export interface Mount {
  readonly volume: string;
  readonly path: string;
  readonly isReadOnly: boolean;
  readonly subPath?: string;
}

export interface SecurityContext {
  readonly runAsUser?: number;
  readonly runAsGroup?: number;
  readonly runAsNonRoot?: boolean;
  readonly fsGroup?: number;
  readonly privileged?: boolean;
  readonly readOnlyRootFilesystem?: boolean;
  readonly allowPrivilegeEscalation?: boolean;
  readonly addedCapabilities?: readonly string[];
  readonly droppedCapabilities?: readonly string[];
  readonly seccompProfile?: string;
}

/** A sidecar is an init container that keeps running. A description shows it as `init`. */
export type ContainerRole = 'init' | 'sidecar' | 'app';

export interface Container {
  readonly name: string;
  readonly role: ContainerRole;
  readonly image?: string;
  readonly imagePullPolicy?: string;
  readonly command?: readonly string[];
  readonly args?: readonly string[];
  readonly ports?: readonly ContainerPort[];
  readonly requests?: Resources;
  readonly limits?: Resources;
  readonly probes?: readonly Probe[];
  readonly env?: readonly Variable[];
  readonly envFrom?: readonly DataReference[];
  readonly mounts?: readonly Mount[];
  readonly securityContext?: SecurityContext;
}
