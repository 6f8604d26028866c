import { isJsonObject, type JsonObject } from '../../scan/json-record';
import { linesIn, type Entry } from '../descriptions/entry';
import { integerOf, objectsOf, portOf, secondsOf, textOf, textsOf } from '../values';
import type { PortReference } from './common';

/** What a manifest leaves out has the API's default. */
export interface Probe {
  readonly type: 'liveness' | 'readiness' | 'startup';
  readonly handler: 'http' | 'tcp' | 'grpc' | 'exec' | 'unknown';
  readonly port?: PortReference;
  readonly host?: string;
  readonly path?: string;
  readonly scheme?: 'http' | 'https';
  readonly command?: readonly string[];
  readonly initialDelayMs: number;
  readonly timeoutMs: number;
  readonly periodMs: number;
  readonly successThreshold: number;
  readonly failureThreshold: number;
}

type Action = Pick<Probe, 'handler' | 'port' | 'host' | 'path' | 'scheme' | 'command'>;

const TYPES = [
  ['liveness', 'Liveness'],
  ['readiness', 'Readiness'],
  ['startup', 'Startup'],
] as const;
const TIMINGS =
  / delay=(\d+)s timeout=(\d+)s period=(\d+)s (?:#success|successThreshold)=(\d+) (?:#failure|failureThreshold)=(\d+)$/;
const HTTP_GET = /^http-get (https?):\/\/([^/]*?)(?::([\w-]+))?(\/.*)?$/;
const SOCKET = /^(tcp|grpc)\S* (?:<pod>|(\S*)):([\w-]+)(?: |$)/;

export function probesOf(container: JsonObject): Probe[] {
  return TYPES.flatMap(([type]) =>
    objectsOf(container[`${type}Probe`]).map((probe) => ({
      type,
      ...actionOf(probe),
      ...timingsOf([
        probe.initialDelaySeconds,
        probe.timeoutSeconds,
        probe.periodSeconds,
        probe.successThreshold,
        probe.failureThreshold,
      ]),
    })),
  );
}

export function describedProbes(container: Entry): Probe[] {
  return TYPES.flatMap(([type, key]) => {
    const text = linesIn(container, key)?.join('\n') ?? '';
    const timings = TIMINGS.exec(text);
    return timings ? { type, ...actionIn(text.slice(0, timings.index)), ...timingsOf(timings.slice(1)) } : [];
  });
}

function timingsOf([delay, timeout, period, successes, failures]: unknown[]): Omit<
  Probe,
  keyof Action | 'type'
> {
  return {
    initialDelayMs: secondsOf(delay) ?? 0,
    timeoutMs: secondsOf(timeout) || 1000,
    periodMs: secondsOf(period) || 10_000,
    successThreshold: integerOf(successes) || 1,
    failureThreshold: integerOf(failures) || 3,
  };
}

function actionOf({ httpGet, tcpSocket, grpc, exec }: JsonObject): Action {
  if (isJsonObject(exec)) return { handler: 'exec', command: textsOf(exec.command) };
  const action = [httpGet, tcpSocket, grpc].find(isJsonObject);
  if (!action) return { handler: 'unknown' };
  const address = { port: portOf(action.port), host: textOf(action.host) };
  if (action !== httpGet) return { handler: action === grpc ? 'grpc' : 'tcp', ...address };
  const scheme = action.scheme === 'HTTPS' ? 'https' : 'http';
  return { handler: 'http', ...address, scheme, path: textOf(action.path) ?? '/' };
}

function actionIn(text: string): Action {
  if (text.startsWith('exec ['))
    return { handler: 'exec', command: text.slice('exec ['.length, -1).split(' ') };
  const http = HTTP_GET.exec(text);
  if (http) {
    const [, scheme, host, port, path = '/'] = http;
    const address = { port: portOf(port), host: textOf(host) };
    return { handler: 'http', ...address, scheme: scheme === 'https' ? 'https' : 'http', path };
  }
  const [, handler, host, port] = SOCKET.exec(text) ?? [];
  return handler === 'tcp' || handler === 'grpc'
    ? { handler, port: portOf(port), host: textOf(host) }
    : { handler: 'unknown' };
}
