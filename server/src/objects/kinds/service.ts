import type { Common, Labels, PortReference } from '../parts/common';

export interface ServicePort {
  readonly name?: string;
  readonly port: number;
  readonly protocol: string;
  readonly targetPort?: PortReference;
  readonly nodePort?: number;
  /** `ip:port`, as a description lists them: the first three. */
  readonly endpoints?: readonly string[];
  /** With those that it leaves out. */
  readonly endpointCount?: number;
}

export interface Service extends Common<'Service'> {
  readonly type?: string;
  /** Empty where its endpoints are kept by hand. */
  readonly selector?: Labels;
  readonly ports?: readonly ServicePort[];
  /** `None` for a headless one. */
  readonly clusterIp?: string;
  readonly externalName?: string;
  /** Empty while a load balancer is pending. */
  readonly loadBalancerAddresses?: readonly string[];
  readonly externalTrafficPolicy?: string;
  readonly internalTrafficPolicy?: string;
  readonly publishesNotReady?: boolean;
}
