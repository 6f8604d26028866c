// A request that a server answered: who asked for what, and how it went. The API server logs each at `-v=3`.
import type { LogRecord } from '../scan/record';
import type { Extractor } from './extractor';
import { parseGoDuration } from './syntax/go-syntax';
import { parseRequest } from './syntax/request';
import { parseRequestTarget } from './syntax/request-target';
import { parseStructured, valueOf } from './syntax/structured';

/** Its texts are parts of its record, and not copies: a table keeps `servedRequests` instead. */
export interface RequestFact {
  /** The user agent up to its first `/`. */
  readonly client: string | undefined;
  /** As logged. Older versions write `GET` for a list and a watch too. */
  readonly verb: string;
  /** With its subresource, and with its group where it has a namesake in the core group. */
  readonly resource: string | undefined;
  readonly apiGroup: string | undefined;
  readonly namespace: string | undefined;
  readonly isList: boolean;
  readonly status: number | undefined;
  /** Undefined for a watch or another long-running request, whose lifetime is not slowness. */
  readonly latencyMs: number | undefined;
  /** Its level in API Priority and Fairness. */
  readonly priority: string | undefined;
}

export interface QueueTime {
  readonly queueMs: number;
  /** Otherwise it is all the time that was not execution, authentication and authorisation included. */
  readonly isExact: boolean;
}

// A query's conditions and fields each ask about the same record in turn.
let lastRecord: LogRecord | undefined;
let lastRequest: RequestFact | undefined;

export const requests: Extractor<RequestFact> = {
  extract(record) {
    if (record === lastRecord) return lastRequest;
    if (!lastRecord) queueMicrotask(forget);
    lastRecord = record;
    lastRequest = record.kind === 'klog' && record.level === 'info' ? read(record.message) : undefined;
    return lastRequest;
  },
};

/** A record's text is a slice of its document, which must not outlive its closing. */
function forget(): void {
  lastRecord = lastRequest = undefined;
}

/** How long a request waited for its turn at its priority level. The wait itself is logged only past 100 ms. */
export function queueTimeOf(record: LogRecord): QueueTime | undefined {
  const pairs = parseStructured(record.message)?.pairs ?? [];
  const durationOf = (key: string): number => parseGoDuration(valueOf(pairs, key) ?? '');
  const waitedMs = durationOf('fl_priorityandfairness');
  if (waitedMs >= 0) return { queueMs: waitedMs, isExact: true };
  const restMs = (requests.extract(record)?.latencyMs ?? NaN) - durationOf('apf_execution_time');
  return Number.isNaN(restMs) ? undefined : { queueMs: Math.max(0, restMs), isExact: false };
}

function read(message: string): RequestFact | undefined {
  const logged = parseRequest(message);
  if (!logged) return undefined;
  const { client, verb, uri, durationMs, status, isHijacked, priority } = logged;
  const { resource, apiGroup, namespace, isCollection, isLongRunning } = parseRequestTarget(uri);
  const isHeldOpen = isLongRunning || isHijacked || verb === 'WATCH' || verb === 'CONNECT';
  const isList = isCollection && !isHeldOpen && (verb === 'LIST' || verb === 'GET');
  const latencyMs = isHeldOpen || !(durationMs >= 0) ? undefined : durationMs;
  return { client, verb, resource, apiGroup, namespace, isList, status, latencyMs, priority };
}
