// A probe against what its container serves, and when.
import type { Container } from '../../objects/parts/container';
import type { Probe } from '../../objects/parts/probe';
import { loopbackOnly, portNumber, type Offer } from './network/ports';

/** What the kubelet's prober met. */
export type ProbeOutcome =
  /** Nothing accepted the connection. A gRPC probe says the same of a server that speaks something else. */
  | { readonly met: 'no connection' }
  | { readonly met: 'no answer' }
  | { readonly met: 'other protocol'; readonly protocol: string | undefined }
  | { readonly met: 'status'; readonly status: number }
  | { readonly met: 'no command' }
  | { readonly met: 'no health service' };

const OUTCOMES: readonly (readonly [RegExp, ProbeOutcome])[] = [
  [
    /server gave HTTP response to HTTPS client|first record does not look like a TLS/,
    { met: 'other protocol', protocol: 'plain HTTP' },
  ],
  [
    /HTTP request to an HTTPS server|malformed HTTP \w+ (?:code )?"\\x15\\x03/,
    { met: 'other protocol', protocol: 'HTTPS' },
  ],
  [/malformed HTTP \w+ (?:code )?"\\x00\\x00/, { met: 'other protocol', protocol: 'gRPC or HTTP/2' }],
  [
    /malformed HTTP|error reading server preface|http2: frame too large/,
    { met: 'other protocol', protocol: undefined },
  ],
  [/does not implement the grpc health protocol|code = Unimplemented/, { met: 'no health service' }],
  [/executable file not found|exec: "[^"]+": stat |exec failed: .*no such file/, { met: 'no command' }],
  [
    /connection refused|failed to connect service|no route to host|dial tcp \S+ i\/o timeout/,
    { met: 'no connection' },
  ],
  [/Client\.Timeout|deadline exceeded|did not complete within|timed out/, { met: 'no answer' }],
];

export function outcomeIn(message: string): ProbeOutcome | undefined {
  const [, status] = /failed with statuscode: (\d+)/.exec(message) ?? [];
  return status
    ? { met: 'status', status: Number(status) }
    : OUTCOMES.find(([wording]) => wording.test(message))?.[1];
}

/** A probe that fails, and what else is known of its container. */
export interface FailingProbe {
  readonly probe: Probe;
  readonly container: Container;
  readonly outcomes: readonly ProbeOutcome[];
  readonly offer: Offer;
  /** Its other probes that pass. */
  readonly passing: readonly Probe[];
  /** It has stopped the container. */
  readonly hasKilled: boolean;
  /** How long the attempt that it stopped had run. */
  readonly lifeMs: number | undefined;
  /** How long the container took to say that it listens on the probe's port. */
  readonly startupMs: number | undefined;
}

export type ProbeMismatch =
  | { readonly problem: 'port name' }
  | {
      readonly problem: 'port';
      readonly offered: readonly number[];
      readonly basis: 'declares' | 'listens on';
    }
  | { readonly problem: 'loopback'; readonly host: string }
  | { readonly problem: 'protocol'; readonly protocol: string | undefined }
  | { readonly problem: 'path'; readonly status: number }
  | { readonly problem: 'command' }
  | { readonly problem: 'too early' }
  /** It has not been tried yet, long after the container has started. */
  | { readonly problem: 'too late' }
  | { readonly problem: 'timeout' };

/** What the kubelet gives a container to stop in, by default. */
const GRACE_MS = 30_000;
const DEFAULT_PERIOD_MS = 10_000;
const LONGEST_USUAL_DELAY_MS = 180_000;
const WRONG_PATH = new Set([401, 403, 404, 405]);

export function protocolOf({ handler, scheme }: Probe): string {
  return handler === 'grpc' ? 'gRPC' : (handler === 'http' ? (scheme ?? handler) : handler).toUpperCase();
}

/** From the container's start to the failure that stops it, if the first try is made at once. */
export function patienceMs({ initialDelayMs, periodMs, failureThreshold }: Probe): number {
  return initialDelayMs + (failureThreshold - 1) * periodMs;
}

/** A container that has run for longer than this has passed the probe. */
export function longestLifeMs(probe: Probe): number {
  return patienceMs(probe) + probe.periodMs + probe.failureThreshold * probe.timeoutMs + GRACE_MS;
}

/** Whether a container that ran so long was stopped without the probe passing once. */
export function isKilledAtOnce(probe: Probe, lifeMs: number): boolean {
  return lifeMs >= patienceMs(probe) && lifeMs <= longestLifeMs(probe);
}

export function waitsLong({ type, initialDelayMs }: Probe): boolean {
  return type === 'readiness' && initialDelayMs > LONGEST_USUAL_DELAY_MS;
}

export function probeMismatch(failing: FailingProbe): ProbeMismatch | undefined {
  return wrongAnswer(failing) ?? wrongPort(failing) ?? wrongHandler(failing) ?? wrongTiming(failing);
}

function wrongAnswer({ outcomes, probe, passing }: FailingProbe): ProbeMismatch | undefined {
  const isGrpc = passing.some(({ handler, port }) => handler === 'grpc' && port === probe.port);
  for (const outcome of outcomes) {
    if (outcome.met === 'other protocol')
      return { problem: 'protocol', protocol: isGrpc ? 'gRPC' : outcome.protocol };
    if (outcome.met === 'no health service')
      return { problem: 'protocol', protocol: 'gRPC without the health service' };
    if (outcome.met === 'no command') return { problem: 'command' };
    if (outcome.met !== 'status') continue;
    if (outcome.status === 415) return { problem: 'protocol', protocol: 'gRPC' };
    if (WRONG_PATH.has(outcome.status)) return { problem: 'path', status: outcome.status };
  }
  return undefined;
}

function wrongPort({ probe, container, offer, outcomes }: FailingProbe): ProbeMismatch | undefined {
  if (probe.port === undefined || probe.host) return undefined;
  const declared = container.ports ?? [];
  const port = portNumber(probe.port, declared);
  if (port === undefined)
    return declared.every(({ name }) => name !== undefined) ? { problem: 'port name' } : undefined;
  if (offer.probed.includes(port) || outcomes.some(({ met }) => met !== 'no connection')) return undefined;
  const host = loopbackOnly(port, offer);
  if (host) return { problem: 'loopback', host };
  const served = [...new Set([...offer.listening.map((one) => one.port), ...offer.probed])];
  if (served.includes(port)) return undefined;
  const isDeclared = offer.declared.some((one) => one.port === port);
  // A program that has opened one of its declared ports may be about to open the next.
  if (served.length > 0 && !(isDeclared && declared.some((one) => served.includes(one.port)))) {
    return { problem: 'port', offered: served, basis: 'listens on' };
  }
  return isDeclared || declared.length === 0
    ? undefined
    : { problem: 'port', offered: declared.map((one) => one.port), basis: 'declares' };
}

/** Another probe passes on the same port, in another protocol or on another path. */
function wrongHandler({ probe, passing, outcomes }: FailingProbe): ProbeMismatch | undefined {
  if (probe.handler === 'tcp' || probe.port === undefined) return undefined;
  const other = passing.find(
    (one) => one.port === probe.port && one.handler !== 'tcp' && protocolOf(one) !== protocolOf(probe),
  );
  const isAnswered = outcomes.some((one) => one.met === 'status' && one.status !== 400);
  return other && !isAnswered ? { problem: 'protocol', protocol: protocolOf(other) } : undefined;
}

function wrongTiming({
  probe,
  outcomes,
  hasKilled,
  lifeMs,
  startupMs,
  passing,
}: FailingProbe): ProbeMismatch | undefined {
  if (outcomes.some(({ met }) => met === 'status')) return undefined;
  if (outcomes.length === 0 && waitsLong(probe)) return { problem: 'too late' };
  const isRefused = outcomes.some(({ met }) => met === 'no connection');
  const isKilledInStartup =
    hasKilled && probe.handler !== 'exec' && (lifeMs === undefined || isKilledAtOnce(probe, lifeMs));
  const wasUp = startupMs !== undefined && startupMs < patienceMs(probe);
  if (isKilledInStartup && wasUp && isRefused && probe.handler === 'grpc')
    return { problem: 'protocol', protocol: undefined };
  // A probe that gives up within one usual period allows for no start-up at all.
  const isHasty = patienceMs(probe) < DEFAULT_PERIOD_MS;
  if (isKilledInStartup && (isHasty || (!wasUp && (isRefused || outcomes.length + passing.length === 0))))
    return { problem: 'too early' };
  return outcomes.length > 0 && outcomes.every(({ met }) => met === 'no answer')
    ? { problem: 'timeout' }
    : undefined;
}
