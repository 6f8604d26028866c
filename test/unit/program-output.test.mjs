import { describe, expect, test } from 'vitest';
import { OutputCollector } from '../../server/src/analysis/output/collector';
import { failureIn } from '../../server/src/facts/complaints/failure';
import { reasonIn } from '../../server/src/facts/complaints/reason';
import { targetsIn } from '../../server/src/facts/complaints/targets';
import { scanRecords } from '../../server/src/scan/scanner';
import { log, times } from '../support/logs.mjs';

function outputOf(...lines) {
  const collector = new OutputCollector();
  for (const record of scanRecords(log(lines))) collector.add(record);
  return collector.result()[0];
}

const named = ({ host, port, kind, name, namespace, labels }) =>
  host
    ? [host, port].filter(Boolean).join(':')
    : `${kind ?? 'pods'} ${namespace ?? ''}/${name ?? JSON.stringify(labels)}`;

test.each([
  ['dial tcp 10.0.0.7:5432: connect: connection refused', 'refused', ['10.0.0.7:5432']],
  ['dial tcp: lookup db on 10.96.0.10:53: no such host', 'unresolved', ['db']],
  [
    'lookup db on 10.96.0.10:53: read udp 10.1.0.4:4111->10.96.0.10:53: i/o timeout',
    'unresolved',
    ['10.96.0.10:53', 'db'],
  ],
  ['Get "https://user:pw@api.shop.svc/v1?timeout=5s": x509: unknown authority', 'tls', ['api.shop.svc:443']],
  [`Can't connect to MySQL server on 'db' ([Errno 113] No route to host)`, 'unreachable', ['db']],
  ["HTTPConnectionPool(host='cart', port=80): Read timed out.", 'timeout', ['cart:80']],
  ['connection to server at "db" (10.0.0.7), port 5432 failed: Connection refused', 'refused', ['db:5432']],
  ['Connection refused: cart/10.0.0.7:7070', 'refused', ['cart:7070']],
  ['getaddrinfo ENOTFOUND cache', 'unresolved', ['cache']],
  ["Access denied for user 'shop'@'10.0.0.9'", 'unauthenticated', []],
  ['listen tcp 0.0.0.0:80: bind: address already in use', 'address-in-use', []],
  ['secrets "db-password" not found', 'not-found', ['Secret /db-password']],
  ['Resolving dependency Job db-init in namespace shop failed', 'waiting', ['Job shop/db-init']],
  ['waiting for mysql...', 'waiting', ['mysql']],
  ['main.go:120 at 09:26:53, image nginx:1.25, see https://example.com/help', undefined, []],
])('%s', (text, failure, targets) => {
  expect([failureIn(text), targetsIn(text).map(named)]).toEqual([failure, targets]);
});

test('the reason is the end of a chain, without how it travelled', () => {
  const text =
    'no ads: rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial tcp 10.0.0.7:80: connect: connection refused"';
  expect(reasonIn(text)).toBe('dial tcp 10.0.0.7:80: connect: connection refused');
});

describe('the last error', () => {
  test('takes its reason from the line before one that has none', () => {
    const { lastError } = outputOf(
      "1:M 14 Mar 2025 09:00:00.000 # Can't open dump.rdb: Permission denied",
      '1:M 14 Mar 2025 09:00:00.001 # Fatal error loading the DB, check server logs. Exiting.',
    );
    expect(lastError).toMatchObject({
      ordinal: 1,
      reasonOrdinal: 0,
      failure: 'denied',
      isAtEnd: true,
      isFatal: true,
    });
  });

  test('is at the end before a usage text or a shutdown, and not before more work', () => {
    const isAtEnd = (...lines) => outputOf('cannot read the port', lines).lastError.isAtEnd;
    expect(
      isAtEnd(
        'Usage: shop [flags]',
        'Flags',
        times(200, () => '  --flag'),
      ),
    ).toBe(true);
    expect(isAtEnd('Shutting down', 'Bye')).toBe(true);
    expect(isAtEnd('served a request')).toBe(false);
  });

  test('is fatal if nothing caught it', () => {
    const isFatal = (frame) =>
      outputOf('Traceback (most recent call last):', `  File "a.py", line 1, in ${frame}`, 'KeyError: 1')
        .lastError.isFatal;
    expect([isFatal('<module>'), isFatal('handle')]).toEqual([true, false]);
  });

  test('survives a paste that has lost its indentation', () => {
    const lines = [
      'Traceback (most recent call last):',
      'File "a.py", line 1, in f',
      'raise error',
      'OSError: no disk',
    ];
    expect(outputOf(lines)).toMatchObject({ recordCount: 1, lastError: { reason: 'OSError: no disk' } });
  });

  test('is masked before it is cut', () => {
    const { lastError } = outputOf(`failed: ${'x '.repeat(75)}password=${'hunter2'.repeat(40)}`);
    expect(JSON.stringify(lastError)).not.toContain('hunter2');
  });

  test.each([
    '0 errors, 0 failed=0',
    'GET /error 200',
    'error: <nil>',
    'started errorLogger',
    '+ echo cannot',
  ])('is not "%s"', (line) =>
    expect(outputOf('ready', `done, ${line}`.replace('done, +', '+')).lastError).toBeUndefined(),
  );
});

test('repeats are counted by template, at any level', () => {
  const waiting = (second, host) => `2025/03/14 09:00:${second} try ${second}: waiting for ${host}`;
  const { repeated } = outputOf(
    waiting(10, 'db'),
    waiting(11, 'cache'),
    waiting(12, 'db'),
    waiting(17, 'db'),
    'done',
  );
  expect(repeated).toMatchObject([
    { count: 1, recordsAfter: 3, longestGapMs: NaN },
    { count: 3, firstOrdinal: 0, lastOrdinal: 3, longestGapMs: 5000, recordsBetween: 1, recordsAfter: 1 },
  ]);
});

test.each([
  ['Listening at: http://127.0.0.1:8000 (1)', { host: '127.0.0.1', port: 8000 }],
  ["Tomcat started on port(s): 8080 (http) with context path ''", { port: 8080 }],
  ['starting grpc server at :3550', { port: 3550 }],
  ['Ad service started, listening on 9555', { port: 9555 }],
  ['listening on IPv4 address "0.0.0.0", port 5432', { host: '0.0.0.0', port: 5432 }],
])('%s', (line, listening) => {
  expect(outputOf('booting', line)).toMatchObject({ listening: [listening], readyOrdinal: 1 });
});
