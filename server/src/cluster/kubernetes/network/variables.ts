// The addresses in a container's environment. Nothing else of a value is kept, since it may hold a credential.
import type { Variable } from '../../../objects/parts/variable';

export interface CalledAddress {
  readonly variable: string;
  readonly host: string;
  readonly port: number | undefined;
  /** Where the port has a variable of its own, as `DB_PORT` beside `DB_HOST`. */
  readonly portVariable?: string | undefined;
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
    const portVariable = variable.replace(/HOST(?:NAME)?$/, 'PORT');
    const separatePort = Number(values.get(portVariable)) || undefined;
    return authority.split(',').flatMap((part): CalledAddress[] => {
      const [, host, port] = HOST_AND_PORT.exec(part.trim()) ?? [];
      if (!host || !/[a-z]|\.\d+\./i.test(host) || !(scheme || port || NAMES_HOST.test(variable))) return [];
      const ownPort = port ? Number(port) : DEFAULT_PORTS[scheme];
      const address = { variable, host: host.toLowerCase(), port: ownPort };
      return [
        ownPort === undefined && separatePort ? { ...address, port: separatePort, portVariable } : address,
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
