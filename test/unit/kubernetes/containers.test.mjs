import { expect, test } from 'vitest';
import { pullFailureIn, registryOf } from '../../../server/src/cluster/kubernetes/image-pull';
import { outcomeIn, probeMismatch } from '../../../server/src/cluster/kubernetes/probes';
import { container } from '../../support/specs.mjs';

const ports = [{ name: 'http', port: 8080, protocol: 'TCP' }];
const timing = { initialDelayMs: 0, periodMs: 10_000, timeoutMs: 1000, failureThreshold: 3 };
const http = { type: 'liveness', handler: 'http', scheme: 'http', port: 8080, ...timing };
const REFUSED = 'dial tcp 10.0.0.1:8080: connect: connection refused';

test.each([
  ['port', { port: 8081 }, REFUSED, {}],
  ['port', {}, REFUSED, { listening: [{ port: 3000 }] }],
  ['port name', { port: 'web' }, '', {}],
  ['loopback', {}, REFUSED, { listening: [{ port: 8080, host: '127.0.0.1' }] }],
  ['protocol', { scheme: 'https' }, 'http: server gave HTTP response to HTTPS client', {}],
  ['protocol', {}, 'malformed HTTP response "\\x00\\x00\\x06\\x04"', {}],
  [
    'protocol',
    { handler: 'grpc' },
    'timeout: failed to connect service "10.0.0.1:8080"',
    { passing: [http] },
  ],
  ['path', {}, 'HTTP probe failed with statuscode: 404', {}],
  ['command', { handler: 'exec', port: undefined }, 'exec: "curl": executable file not found in $PATH', {}],
  ['timeout', {}, 'context deadline exceeded (Client.Timeout exceeded while awaiting headers)', {}],
  ['too early', {}, REFUSED, { lifeMs: 30_000 }],
  [undefined, {}, REFUSED, { lifeMs: 3_600_000 }],
  [undefined, { port: 8081 }, 'HTTP probe failed with statuscode: 503', { lifeMs: 30_000 }],
])(
  'a probe is wrong in its %s: %j meets %s',
  (problem, probe, message, { listening = [], passing = [], lifeMs }) => {
    const failing = {
      probe: { ...http, ...probe },
      container: container({ ports }),
      outcomes: [outcomeIn(message)].filter(Boolean),
      offer: { declared: ports, listening, probed: passing.map(({ port }) => port) },
      passing,
      hasKilled: lifeMs !== undefined,
      lifeMs,
    };
    expect(probeMismatch(failing)?.problem).toBe(problem);
  },
);

test.each([
  ['missing', 'failed to resolve reference "r.test/timeout:1": r.test/timeout:1: not found'],
  ['missing', 'manifest for r.test/timeout:1 not found: manifest unknown'],
  [
    'unauthorized',
    'failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized',
  ],
  ['missing or private', 'pull access denied, repository does not exist or may require authorization'],
  [
    'unresolved',
    'dial tcp: lookup r.test on 127.0.0.53:53: read udp 127.0.0.1:4->127.0.0.53:53: i/o timeout',
  ],
  ['timeout', 'failed to authorize: failed to fetch anonymous token: dial tcp 192.0.2.1:443: i/o timeout'],
  ['tls', 'tls: failed to verify certificate: x509: certificate signed by unknown authority'],
  ['rate limit', '429 Too Many Requests - Server message: toomanyrequests'],
  ['wrong platform', 'no match for platform in manifest: not found'],
  ['never pulled', 'Container image "r.test/timeout:1" is not present with pull policy of Never'],
  ['registry error', 'unexpected status from HEAD request: 503 Service Unavailable'],
  [undefined, 'Back-off pulling image "r.test/timeout:1"'],
])('a pull fails as %s: %s', (failure, message) => {
  expect(pullFailureIn(message, 'r.test/timeout:1')).toBe(failure);
});

test("an image's registry", () => {
  expect(['redis:7', 'acme/web', 'r.test:5000/web'].map(registryOf)).toEqual([
    'docker.io',
    'docker.io',
    'r.test:5000',
  ]);
});
