import type { Common, PortReference } from '../parts/common';

export interface IngressBackend {
  /** Both are '' for the default backend. */
  readonly host: string;
  readonly path: string;
  readonly service: string;
  readonly port?: PortReference;
}

export interface Ingress extends Common<'Ingress'> {
  readonly ingressClass?: string;
  readonly backends?: readonly IngressBackend[];
  readonly tlsSecrets?: readonly string[];
  readonly addresses?: readonly string[];
}
