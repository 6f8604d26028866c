// A Service's way from its port to a container's.
import type { ServicePort } from '../../../objects/kinds/service';
import type { PortReference } from '../../../objects/parts/common';
import type { Container, ContainerPort } from '../../../objects/parts/container';

/** What a pod's containers offer. Declaring a port is optional, so what they say and what probes find counts too. */
export interface Offer {
  readonly declared: readonly ContainerPort[];
  /** `host` only where the program names one. */
  readonly listening: readonly { readonly port: number; readonly host?: string }[];
  /** Those on which a probe passes. */
  readonly probed: readonly number[];
}

export type PortMismatch =
  /** No container has a port of that name, so the Service gets no endpoint. */
  | { readonly problem: 'name'; readonly names: readonly string[] }
  | { readonly problem: 'protocol'; readonly port: number; readonly protocol: string }
  | { readonly problem: 'loopback'; readonly port: number; readonly host: string }
  | {
      readonly problem: 'number';
      readonly port: number;
      readonly offered: readonly number[];
      readonly basis: 'declare' | 'listen on';
    }
  /** It is declared, and yet the program names only other ports. */
  | { readonly problem: 'not listening'; readonly port: number; readonly offered: readonly number[] };

/** The sidecars of service meshes, whose ports are not the application's. */
const MESH_PROXIES = new Set(['istio-proxy', 'linkerd-proxy', 'kuma-sidecar', 'consul-dataplane']);

export function isMeshProxy({ name }: Pick<Container, 'name'>): boolean {
  return MESH_PROXIES.has(name);
}

export function isLoopback(host: string | undefined): boolean {
  return /^(?:localhost|127\.[\d.]+|\[?::1\]?)$/.test(host ?? '');
}

export function portNumber(
  reference: PortReference | undefined,
  declared: readonly ContainerPort[],
): number | undefined {
  return typeof reference === 'string' ? declared.find(({ name }) => name === reference)?.port : reference;
}

/** The loopback address, if the program listens for this port there and nowhere else. */
export function loopbackOnly(port: number, { listening }: Offer): string | undefined {
  const sockets = listening.filter((one) => one.port === port);
  return sockets.every(({ host }) => isLoopback(host)) ? sockets[0]?.host : undefined;
}

export function portMismatch({ targetPort, protocol }: ServicePort, offer: Offer): PortMismatch | undefined {
  const { declared, listening, probed } = offer;
  const port = portNumber(targetPort, declared);
  if (port === undefined) {
    const showsNames = targetPort !== undefined && declared.every(({ name }) => name !== undefined);
    return showsNames ? { problem: 'name', names: declared.flatMap(({ name }) => name || []) } : undefined;
  }
  const namesakes = declared.filter((one) => one.port === port);
  const actual = namesakes[0]?.protocol ?? (probed.includes(port) ? 'TCP' : undefined);
  if (actual && actual !== protocol && !namesakes.some((one) => one.protocol === protocol)) {
    return { problem: 'protocol', port, protocol: actual };
  }
  if (probed.includes(port)) return undefined;
  const host = loopbackOnly(port, offer);
  if (host) return { problem: 'loopback', port, host };
  const heard = [...new Set(listening.map((one) => one.port))];
  if (heard.includes(port)) return undefined;
  if (namesakes.length > 0) {
    const isElsewhere = heard.length > 0 && !declared.some((one) => heard.includes(one.port));
    return isElsewhere ? { problem: 'not listening', port, offered: heard } : undefined;
  }
  const offered = declared.length > 0 ? [...new Set(declared.map((one) => one.port))] : heard;
  return offered.length > 0
    ? { problem: 'number', port, offered, basis: declared.length > 0 ? 'declare' : 'listen on' }
    : undefined;
}

/** Containers share their pod's network, so only one of them can have a port. */
export function sharedPort(
  containers: readonly Container[],
): { port: number; containers: [string, string] } | undefined {
  const holders = new Map<string, string>();
  for (const { name, role, ports = [] } of containers) {
    for (const { port, protocol } of role === 'init' ? [] : ports) {
      const holder = holders.get(`${port}/${protocol}`) ?? name;
      if (holder !== name) return { port, containers: [holder, name] };
      holders.set(`${port}/${protocol}`, name);
    }
  }
  return undefined;
}
