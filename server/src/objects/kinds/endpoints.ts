import type { JsonObject } from '../../scan/json-record';
import { entryOf, linesOf, rowsIn, type Entry } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { integerOf, listIn, objectOf, objectsOf, textOf } from '../values';
import type { KindReader } from './kind';

export interface EndpointAddress {
  readonly ip: string;
  readonly isReady?: boolean;
  readonly pod?: string;
  readonly node?: string;
}

export interface EndpointPort {
  readonly name?: string;
  readonly port: number;
  readonly protocol?: string;
}

export interface Backends {
  /** A table shows only the first few. */
  readonly addresses?: readonly EndpointAddress[];
  readonly ports?: readonly EndpointPort[];
}

/** It has its Service's name. */
export interface Endpoints extends Common<'Endpoints'>, Backends {}

export const endpoints: KindReader<Endpoints> = {
  kind: 'Endpoints',
  groups: [''],
  shortNames: ['ep', 'endpoint'],
  document({ root }) {
    const subsets = objectsOf(root.subsets);
    const addressesOf = (list: unknown, isReady: boolean): EndpointAddress[] =>
      objectsOf(list).map((address) => ({ ip: textOf(address.ip) ?? '', isReady, ...targetOf(address) }));
    return {
      addresses: subsets.flatMap((subset) => [
        ...addressesOf(subset.addresses, true),
        ...addressesOf(subset.notReadyAddresses, false),
      ]),
      ports: subsets.flatMap(({ ports }) => endpointPortsOf(ports)),
    };
  },
  description: {
    field: /^Subsets$/,
    read(root) {
      const entries = entryOf(root, 'Subsets')?.entries ?? [];
      return {
        addresses: entries
          .filter(({ key }) => key.endsWith('Addresses'))
          .flatMap(
            ({ key, value }) => listIn(value)?.map((ip) => ({ ip, isReady: key === 'Addresses' })) ?? [],
          ),
        ports: entries.filter(({ key }) => key === 'Ports').flatMap(describedEndpointPorts),
      };
    },
  },
  table: {
    columns: /^ENDPOINTS AGE/,
    read(row) {
      const ips = listIn(row.ENDPOINTS?.split(' + ')[0])?.filter((part) => !part.startsWith(':'));
      const distinct = ips && new Set(ips.map((ip) => ip.replace(/^([\d.]+):\d+$/, '$1')));
      return { addresses: distinct && [...distinct].map((ip) => ({ ip, isReady: true })) };
    },
  },
};

export function targetOf({ targetRef, nodeName }: JsonObject): Pick<EndpointAddress, 'pod' | 'node'> {
  const { kind, name } = objectOf(targetRef);
  return { pod: kind === 'Pod' ? textOf(name) : undefined, node: textOf(nodeName) };
}

export function endpointPortsOf(ports: unknown): EndpointPort[] {
  return objectsOf(ports).map(({ name, port, protocol }) => ({
    name: textOf(name) ?? '',
    port: integerOf(port) ?? 0,
    protocol: textOf(protocol) ?? 'TCP',
  }));
}

export function describedEndpointPorts(ports: Entry): EndpointPort[] {
  return endpointPortsOf(rowsIn(linesOf(ports))?.map(([name, port, protocol]) => ({ name, port, protocol })));
}
