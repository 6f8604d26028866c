// Whether NetworkPolicies let a connection through. What a view does not show is taken to allow it.
import type {
  NetworkPolicy,
  PolicyPeer,
  PolicyPort,
  PolicyRule,
} from '../../../objects/kinds/network-policy';
import type { Labels } from '../../../objects/parts/common';
import { matchesSelector } from '../selectors';

/** A pod at one end of a connection. */
export interface End {
  readonly namespace: string;
  readonly namespaceLabels?: Labels;
  readonly labels?: Labels;
  readonly ip?: string;
}

/** The server's own port, not its Service's. */
export interface Destination {
  readonly protocol: string;
  readonly port?: number;
  readonly name?: string;
}

export type Direction = 'Ingress' | 'Egress';

const NAMESPACE_NAME = 'kubernetes.io/metadata.name';

/**
 * One of the policies that isolate `own` in this direction, unless any of them allows the connection.
 * `policies` are those of its namespace. Without a `peer`, the question is whether anyone at all is allowed.
 */
export function blockingPolicy(
  policies: readonly NetworkPolicy[],
  direction: Direction,
  own: End,
  peer: End | undefined,
  destination: Destination,
): NetworkPolicy | undefined {
  const isolating = policies.filter(
    ({ policyTypes, podSelector }) =>
      policyTypes?.includes(direction) &&
      podSelector &&
      own.labels &&
      matchesSelector(podSelector, own.labels),
  );
  const allows = ({ peers, ports }: PolicyRule): boolean =>
    (ports.length === 0 || ports.some((port) => coversPort(port, destination))) &&
    (peers.length === 0 || !peer || peers.some((one) => coversPeer(one, own.namespace, peer)));
  const isAllowed = isolating.some(
    (policy) => (direction === 'Ingress' ? policy.ingress : policy.egress)?.some(allows) ?? true,
  );
  return isAllowed ? undefined : isolating[0];
}

function coversPort({ protocol, port, endPort }: PolicyPort, wanted: Destination): boolean {
  if (protocol !== wanted.protocol) return false;
  if (typeof port === 'string') return wanted.name === undefined || wanted.name === port;
  return (
    port === undefined ||
    wanted.port === undefined ||
    (wanted.port >= port && wanted.port <= (endPort ?? port))
  );
}

function coversPeer(rule: PolicyPeer, policyNamespace: string, peer: End): boolean {
  const { podSelector, namespaceSelector, cidr, except = [] } = rule;
  const { namespace, namespaceLabels, labels, ip } = peer;
  if (cidr) return isInRange(ip, cidr) !== false && !except.some((range) => isInRange(ip, range));
  const isInNamespace = namespaceSelector
    ? matchesSelector(
        namespaceSelector.filter(({ key }) => namespaceLabels || key === NAMESPACE_NAME),
        { ...namespaceLabels, [NAMESPACE_NAME]: namespace },
      )
    : namespace === policyNamespace;
  return isInNamespace && (!podSelector || !labels || matchesSelector(podSelector, labels));
}

/** Undefined unless both are IPv4. */
function isInRange(ip: string | undefined, cidr: string): boolean | undefined {
  const [network = '', bits = '32'] = cidr.split('/');
  if (!ip?.includes('.') || !network.includes('.')) return undefined;
  const prefixOf = (address: string): number =>
    Math.floor(
      address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)),
    );
  return prefixOf(ip) === prefixOf(network);
}
