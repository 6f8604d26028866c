import { entryOf, linesIn, valueIn, type Entry } from '../descriptions/entry';
import type { Common } from '../parts/common';
import { flagOf, labelsIn, labelsOf, listIn, objectOf, objectsOf, textOf, textsOf } from '../values';
import {
  describedEndpointPorts,
  endpointPortsOf,
  targetOf,
  type Backends,
  type EndpointAddress,
} from './endpoints';
import type { KindReader } from './kind';

export interface EndpointSlice extends Common<'EndpointSlice'>, Backends {
  readonly service?: string;
}

const SERVICE_LABEL = 'kubernetes.io/service-name';

export const endpointSlice: KindReader<EndpointSlice> = {
  kind: 'EndpointSlice',
  groups: ['discovery.k8s.io'],
  document: ({ root }) => ({
    service: labelsOf(objectOf(root.metadata).labels)[SERVICE_LABEL],
    addresses: objectsOf(root.endpoints).flatMap((endpoint) =>
      textsOf(endpoint.addresses).map((ip) => ({
        ip,
        // The API says to take an unknown state as ready.
        isReady: flagOf(objectOf(endpoint.conditions).ready) ?? true,
        ...targetOf(endpoint),
      })),
    ),
    ports: endpointPortsOf(root.ports),
  }),
  description: {
    field: /^AddressType$/,
    read: (root) => ({
      service: labelsIn(linesIn(root, 'Labels')?.join())?.[SERVICE_LABEL],
      addresses: entryOf(root, 'Endpoints')?.entries.flatMap(describedAddresses),
      ports: root.entries.filter(({ key }) => key === 'Ports').flatMap(describedEndpointPorts),
    }),
  },
  table: {
    columns: /^ADDRESSTYPE/,
    read: (row) => ({ addresses: listIn(row.ENDPOINTS?.split(' + ')[0])?.map((ip) => ({ ip })) }),
  },
};

function describedAddresses(endpoint: Entry): EndpointAddress[] {
  return (listIn(endpoint.value) ?? []).map((ip) => ({
    ip,
    isReady: flagOf(valueIn(entryOf(endpoint, 'Conditions'), 'Ready')) ?? true,
    pod: /^Pod\/(.+)/.exec(valueIn(endpoint, 'TargetRef') ?? '')?.[1],
    node: textOf(valueIn(endpoint, 'NodeName')),
  }));
}
