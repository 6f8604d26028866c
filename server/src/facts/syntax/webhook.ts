// The API server's messages about admission webhooks, in their forms from 1.8 to 1.34.
import { findClosingQuote, unescapeGoString } from '../../text/go-strings';

export type WebhookCause =
  | 'service-not-found'
  | 'no-endpoints'
  | 'connection-refused'
  | 'timeout'
  | 'canceled'
  | 'tls'
  | 'bad-response'
  | 'other';

export const CAUSE_NAMES: Readonly<Record<WebhookCause, string>> = {
  'service-not-found': 'its Service does not exist',
  'no-endpoints': 'its Service has no ready endpoints',
  'connection-refused': 'connection refused',
  timeout: 'it timed out',
  canceled: 'the caller gave up',
  tls: 'TLS failed',
  'bad-response': 'its answer is not valid',
  other: 'the call failed',
};

export interface WebhookMessage {
  readonly outcome: 'failed-open' | 'failed-closed' | 'denied';
  /** It is the error record that repeats a call's warning. */
  readonly isEcho: boolean;
  readonly name: string;
  readonly cause: WebhookCause;
  /** The error's own words, or the reason for a denial. */
  readonly detail: string;
  /** `namespace/name`, where the webhook is reached through a Service. */
  readonly service: string | undefined;
}

const FAILED = /^(?:Failed|Panic) calling webhook, failing (open|closed) ([^\s:]+): /;
const CANCELED = /^Context [Cc]anceled when calling webhook (\S+)/;
const REJECTED = /^rejected by webhook "([^"\s]+)": /;
const ECHO = /^(Internal error occurred: )?failed calling (?:admission )?webhook "([^"\s]+)": /;
const DENIAL = /admission webhook "([^"\s]+)" denied the request:? ?/;
const SERVICE_HOST = /\/\/([a-z0-9][a-z0-9-]{0,62})\.([a-z0-9][a-z0-9-]{0,62})\.svc\b/;
const REQUEST = /(?:Post|Get) \\*"?https?:\/\/\S+: /;

/** The first that matches wins: a TLS handshake that times out is a timeout. */
const CAUSES: readonly (readonly [WebhookCause, RegExp])[] = [
  ['service-not-found', /services? \\*"[^"]{1,100}" not found/],
  ['no-endpoints', /no endpoints available/],
  [
    'bad-response',
    /an error on the server|invalid webhook response|the server (?:could not|is currently|has asked|rejected|responded|does not)/,
  ],
  ['connection-refused', /connection refused|actively refused/],
  ['timeout', /deadline exceeded|i\/o timeout|Client\.Timeout|handshake timeout|timed out|^Timeout: /],
  ['canceled', /context canceled|request canceled/],
  ['tls', /x509: |tls: |HTTP response to HTTPS client/],
  [
    'bad-response',
    /couldn't get version\/kind|json parse error|cannot unmarshal|webhook response|expected (?:response|webhook)/,
  ],
];

export function parseWebhookMessage(text: string, source: string): WebhookMessage | undefined {
  const failed = FAILED.exec(text);
  if (failed)
    return describe(
      failed[1] === 'open' ? 'failed-open' : 'failed-closed',
      false,
      failed[2],
      text.slice(failed[0].length),
    );
  const canceled = CANCELED.exec(text);
  if (canceled) return describe('failed-open', false, canceled[1], 'context canceled');
  const rejected = REJECTED.exec(text);
  if (rejected) return describeDenial(false, rejected[1], statusMessageOf(text.slice(rejected[0].length)));

  // Clients log the same words when the API server passes the failure on.
  const isFromAdmission = /(?:dispatcher|admission)\.go:/.test(source);
  const echo = ECHO.exec(text);
  if (echo && (isFromAdmission || !echo[1])) {
    return describe(echo[1] ? 'failed-closed' : 'failed-open', true, echo[2], text.slice(echo[0].length));
  }
  const denial = isFromAdmission ? DENIAL.exec(text) : null;
  return denial ? describeDenial(true, denial[1], text) : undefined;
}

export function causeOf(error: string): WebhookCause {
  return CAUSES.find(([, pattern]) => pattern.test(error))?.[0] ?? 'other';
}

/** The Service in a URL such as `https://name.namespace.svc:443/`. */
export function serviceOf(text: string): string | undefined {
  const host = text.includes('.svc') ? SERVICE_HOST.exec(text) : null;
  return host ? `${host[2]}/${host[1]}` : undefined;
}

function describe(
  outcome: WebhookMessage['outcome'],
  isEcho: boolean,
  name = '',
  error: string,
): WebhookMessage {
  const request = REQUEST.exec(error);
  const detail = request
    ? error.slice(request.index + request[0].length)
    : error.replace(ECHO, '').replace(/^failed to call webhook: /, '');
  return { outcome, isEcho, name, cause: causeOf(detail), detail, service: serviceOf(error) };
}

function describeDenial(isEcho: boolean, name = '', message: string): WebhookMessage {
  return {
    outcome: 'denied',
    isEcho,
    name,
    cause: 'other',
    detail: message.replace(DENIAL, ''),
    service: undefined,
  };
}

/** The message inside a Go dump of a StatusError. */
function statusMessageOf(dump: string): string {
  const label = dump.indexOf('Message:"');
  if (label < 0) return dump;
  const open = label + 'Message:'.length;
  const close = findClosingQuote(dump, open);
  return unescapeGoString(dump.slice(open + 1, close < 0 ? undefined : close));
}
