import { entryOf, linesIn, valueIn, type Entry } from '../descriptions/entry';
import type { Common, PortReference } from '../parts/common';
import { listIn, objectOf, objectsOf, portOf, textOf } from '../values';
import type { KindReader } from './kind';
import { loadBalancerAddressesOf } from './service';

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

const BACKEND = /(?:^|\s)([a-z\d-]+):([\w-]+)(?: \(|$)/;

export const ingress: KindReader<Ingress> = {
  kind: 'Ingress',
  groups: ['networking.k8s.io', 'extensions'],
  shortNames: ['ing'],
  document: ({ spec, status }) => ({
    ingressClass: textOf(spec.ingressClassName) ?? '',
    backends: [
      ...backendOf(spec.defaultBackend ?? spec.backend, '', ''),
      ...objectsOf(spec.rules).flatMap(({ host, http }) =>
        objectsOf(objectOf(http).paths).flatMap(({ path, backend }) =>
          backendOf(backend, textOf(host) ?? '*', textOf(path) ?? '/'),
        ),
      ),
    ],
    tlsSecrets: objectsOf(spec.tls).flatMap(({ secretName }) => textOf(secretName) ?? []),
    addresses: status && loadBalancerAddressesOf(status),
  }),
  description: {
    field: /^Default backend$/,
    read: (root) => ({
      ingressClass: valueIn(root, 'Ingress Class'),
      backends: describedBackends(root),
      tlsSecrets: (linesIn(root, 'TLS') ?? []).flatMap((line) => /^(\S+) terminates/.exec(line)?.[1] ?? []),
      addresses: listIn(valueIn(root, 'Address')),
    }),
  },
  table: {
    columns: /^(?:CLASS )?HOSTS ADDRESS/,
    read: (row) => ({ ingressClass: row.CLASS, addresses: listIn(row.ADDRESS) }),
  },
};

function backendOf(value: unknown, host: string, path: string): IngressBackend[] {
  const backend = objectOf(value);
  const { name, port } = objectOf(backend.service);
  const service = textOf(name ?? backend.serviceName);
  const { number, name: portName } = objectOf(port);
  return service ? [{ host, path, service, port: portOf(number ?? portName ?? backend.servicePort) }] : [];
}

function describedBackends(root: Entry): IngressBackend[] {
  const backendIn = (text: string, host: string, path: string): IngressBackend[] => {
    const [, service, port] = BACKEND.exec(text) ?? [];
    // Older versions print this one where the Ingress names none.
    return service && service !== 'default-http-backend' ? [{ host, path, service, port: portOf(port) }] : [];
  };
  return [
    ...backendIn(valueIn(root, 'Default backend') ?? '', '', ''),
    ...(entryOf(root, 'Rules')?.entries ?? []).flatMap((host) =>
      host.entries.flatMap(({ text }) => backendIn(text, host.text, /^\/\S*/.exec(text)?.[0] ?? '/')),
    ),
  ];
}
