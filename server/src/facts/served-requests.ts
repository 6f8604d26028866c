// As much of a request as a model keeps. A log has a million, so those that are alike share one fact.
import { maskCredentials } from '../text/credentials';
import { excerpt } from '../text/safe-text';
import type { Extractor } from './extractor';
import { requests, type RequestFact } from './requests';

/** Its latency has two significant digits. */
export type ServedRequest = Pick<
  RequestFact,
  'client' | 'verb' | 'resource' | 'status' | 'isList' | 'latencyMs'
>;

const MAX_NAME_LENGTH = 100;
const SLOT_BITS = 16;

/** The latest fact with each hash. A key of text would cost as much as reading the request. */
const shared = new Map<number, ServedRequest>();

export const servedRequests: Extractor<ServedRequest> = {
  extract(record) {
    const request = requests.extract(record);
    return request && shareFact(request);
  },
};

/** The server would not or could not answer. Probes and discovery, which name no resource, fail while it starts. */
export function isTurnedAway(request: ServedRequest): boolean {
  const { status = 0, resource } = request;
  return resource !== undefined && (status === 429 || status >= 500) && !isBlockedEviction(request);
}

/** A disruption budget refuses an eviction with the status that otherwise means throttling. */
export function isBlockedEviction({ status, resource }: ServedRequest): boolean {
  return status === 429 && resource === 'pods/eviction';
}

function shareFact(request: RequestFact): ServedRequest {
  const { client, verb, resource, status, isList } = request;
  const micros = inTwoDigits(1000 * (request.latencyMs ?? NaN));
  const latencyMs = Number.isNaN(micros) ? undefined : micros / 1000;
  const slot = mix(mix(mix((micros | 0) * 601 + (status ?? 0), client), verb), resource) >>> (32 - SLOT_BITS);
  const known = shared.get(slot);
  const isSameAnswer = known && known.latencyMs === latencyMs && known.status === status;
  if (
    isSameAnswer &&
    known.client === client &&
    known.verb === verb &&
    known.resource === resource &&
    known.isList === isList
  )
    return known;
  const fact = {
    client: client && kept(client),
    verb: kept(verb),
    resource: resource && kept(resource),
    status,
    isList,
    latencyMs,
  };
  shared.set(slot, fact);
  return fact;
}

function mix(hash: number, name = ''): number {
  const sample = name === '' ? 0 : name.charCodeAt(0) * 128 + name.charCodeAt(name.length >> 1);
  return Math.imul(hash + sample * 64 + name.length, 0x9e3779b1);
}

function inTwoDigits(amount: number): number {
  let unit = 1;
  while (amount >= 100 * unit) unit *= 10;
  return Math.round(amount / unit) * unit;
}

function kept(name: string): string {
  return excerpt(maskCredentials(name), MAX_NAME_LENGTH);
}
