// The addresses in a container's environment. Nothing else of a value is kept, since it may hold a credential.
import type { Variable } from '../../../objects/parts/variable';

export interface CalledAddress {
  readonly variable: string;
  readonly host: string;
  readonly port: number | undefined;
}

const MAX_VALUE_LENGTH = 2000;
const URL_START = /^[a-z][a-z\d+.:-]{0,30}:\/{2,3}/i;
const HOST_AND_PORT = /^([a-z\d][\w.-]{0,252})(?::(\d{1,5}))?$/i;
/** Only such a variable holds a host without a port or a scheme. */
const NAMES_HOST = /(?:^|_)(?:HOSTS?|HOSTNAME|ADDR|ADDRS|ADDRESS|ENDPOINTS?|SERVERS?|URL|URI)$/i;
/** Where the program listens, what it calls itself, what it leaves alone, and what must not be shown. */
const IS_NO_CALL =
  /LISTEN|BIND|ADVERTISE|NO_PROXY|ALLOWED|ORIGIN|IMAGE|PASSW|SECRET|TOKEN|AUTH$|CREDENTIAL|_KEY$|^HOST(?:NAME)?$/i;
const DEFAULT_PORTS: Readonly<Record<string, number>> = { 'http://': 80, 'https://': 443 };

export function addressesIn(env: readonly Variable[]): CalledAddress[] {
  const values = new Map(env.map(({ name, value }) => [name, value]));
  return env.flatMap(({ name: variable, value, field }) => {
    if (!value || field || value.length > MAX_VALUE_LENGTH || IS_NO_CALL.test(variable)) return [];
    const [scheme = ''] = URL_START.exec(value) ?? [];
    // Only gRPC writes a host after three slashes. Elsewhere a path stands there.
    if (/^(?:unix|file)|^(?!dns).*\/{3}$/i.test(scheme)) return [];
    // A password may hold any character, so the host begins after the last `@`.
    const rest = scheme ? value.slice(Math.max(scheme.length, value.lastIndexOf('@') + 1)) : value;
    const authority = scheme ? (rest.split(/[/?;#]/, 1)[0] ?? '') : rest;
    const separatePort = Number(values.get(variable.replace(/HOST(?:NAME)?$/, 'PORT'))) || undefined;
    return authority.split(',').flatMap((part): CalledAddress[] => {
      const [, host, port] = HOST_AND_PORT.exec(part.trim()) ?? [];
      if (!host || !/[a-z]|\.\d+\./i.test(host) || !(scheme || port || NAMES_HOST.test(variable))) return [];
      return [
        {
          variable,
          host: host.toLowerCase(),
          port: port ? Number(port) : (DEFAULT_PORTS[scheme] ?? separatePort),
        },
      ];
    });
  });
}

export function formatAddress({ host, port }: Pick<CalledAddress, 'host' | 'port'>): string {
  return port === undefined ? host : `${host}:${port}`;
}

/** `cartservice`, for `CART_SERVICE_ADDR`. */
export function nameMeantBy(variable: string): string {
  return variable.replace(NAMES_HOST, '').toLowerCase();
}
