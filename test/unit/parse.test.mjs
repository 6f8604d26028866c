import { describe, expect, test } from 'vitest';
import { templateOf } from '../../server/src/facts/message-template';
import { readMessage } from '../../server/src/facts/syntax/message';
import { parseGoDuration } from '../../server/src/facts/syntax/go-syntax';
import { parseStructured } from '../../server/src/facts/syntax/structured';
import { fieldOf, parseTrace } from '../../server/src/facts/syntax/trace';
import { causeOf } from '../../server/src/facts/syntax/webhook';
import { formatDuration } from '../../server/src/text/time';

const pairsOf = (message) =>
  Object.fromEntries(parseStructured(message).pairs.map(({ key, value }) => [key, value]));

describe('structured messages', () => {
  test.each([
    ['Go escapes', String.raw`"m" a="say \"hi\"\x1b \xe6\x97\xa5 \U0001f680"`, { a: 'say "hi"\x1b 日 🚀' }],
    [
      'JSON and numbers',
      '"m" ips={"IPv4":"10.0.0.9"} tries=3 nil=null',
      { ips: '{"IPv4":"10.0.0.9"}', tries: '3', nil: 'null' },
    ],
    [
      "Go's notation",
      '"m" a=map[x:1 y=2] b={Name:n Kind:k} c=<nil>',
      { a: 'map[x:1 y=2]', b: '{Name:n Kind:k}', c: '<nil>' },
    ],
    [
      'values of several lines',
      '"m" a=<\n\tone\n\ttwo\n > b=<\n\tthree\n > c="d"',
      { a: 'one\ntwo', b: 'three', c: 'd' },
    ],
    ['quoted keys', 'ctrl "msg"="m" "error"="y"', { error: 'y' }],
    ['lost backslashes', '"m" err="node "a" not found" b=1', { err: 'node "a" not found', b: '1' }],
  ])('%s', (_, message, expected) => expect(pairsOf(message)).toEqual(expected));

  test('printf text that opens with a quote is not structured', () => {
    expect(parseStructured('"/var/lib" is missing')).toBeUndefined();
  });

  test('an "Unhandled Error" reads as the error inside it', () => {
    expect(readMessage(String.raw`"Unhandled Error" err="no \"a\"" logger="UnhandledError"`).text).toBe(
      'no "a"',
    );
  });

  test('repeats with other names and numbers have one template', () => {
    expect(templateOf('sync "a" failed on 10.0.0.1:80 for ns/x')).toBe(
      templateOf('sync "bb" failed on 10.0.0.22:443 for y/z'),
    );
  });
});

describe('traces', () => {
  test('the old form has steps and may lack END', () => {
    const trace = parseTrace(
      'Trace[7]: "Get /api/v1/pods" (started: 2019-03-14 09:26:52.1 +0000 UTC m=+88.2) (total time: 1m4.5s):\nTrace[7]: [1.1s] [900ms] About to write',
    );
    expect(trace).toMatchObject({ name: 'Get /api/v1/pods', totalMs: 64_500, isUnfinished: false });
    expect(trace.items).toMatchObject([{ name: 'About to write', startMs: 200, durationMs: 900 }]);
  });

  test('the seconds that 1.19 to 1.21 print as 00 are restored', () => {
    const { items } = parseTrace(`Trace[7]: "Get" (14-Mar-2021 09:26:52.000) (total time: 3500ms):
Trace[7]: ---"a" 1200ms (09:26:00.200)
Trace[7]: ---"b" 2300ms (09:26:00.500)
Trace[7]: [3.5s] [3.5s] END`);
    expect(items.map(({ startMs }) => startMs)).toEqual([0, 1200]);
  });

  test('a step may cross midnight', () => {
    const { items } = parseTrace(
      'Trace[7]: "Get" (14-Mar-2025 23:59:59.900) (total time: 600ms):\nTrace[7]: ---"a" 500ms (00:00:00.500)',
    );
    expect(items).toMatchObject([{ startMs: 100 }]);
  });

  test('nesting past 64 levels is flat', () => {
    const rows = Array.from({ length: 100 }, () => 'Trace[7]: ["n" 5ms (09:00:00.001)');
    const depthOf = (items) => (items.length === 0 ? 0 : 1 + depthOf(items[0].children));
    expect(
      depthOf(
        parseTrace(`Trace[7]: "Get" (14-Mar-2025 09:00:00.000) (total time: 6ms):\n${rows.join('\n')}`).items,
      ),
    ).toBe(65);
  });

  test('field values may hold commas and colons, or nothing', () => {
    const fields =
      'accept:application/json, */*,subresource:,resource:/v1, Resource=pods,user-agent:a (b, c)';
    expect(['accept', 'subresource', 'resource', 'user-agent'].map((key) => fieldOf(fields, key))).toEqual([
      'application/json, */*',
      undefined,
      '/v1, Resource=pods',
      'a (b, c)',
    ]);
  });
});

test.each([
  ['service "hook" not found', 'service-not-found'],
  ['no endpoints available for service "hook"', 'no-endpoints'],
  ['dial tcp 10.0.0.1:443: connect: connection refused', 'connection-refused'],
  ['net/http: TLS handshake timeout', 'timeout'],
  ['net/http: request canceled while waiting for connection (Client.Timeout exceeded)', 'timeout'],
  ['context canceled', 'canceled'],
  ['tls: failed to verify certificate: x509: certificate has expired', 'tls'],
  [
    'an error on the server ("upstream connection refused") has prevented the request from succeeding',
    'bad-response',
  ],
  ['Address is not allowed', 'other'],
])('the cause of "%s" is %s', (text, cause) => expect(causeOf(text)).toBe(cause));

test.each([
  ['963µs', '963 µs'],
  ['515.45ms', '515 ms'],
  ['999.9ms', '1.0 s'],
  ['59.99s', '1 min'],
  ['3m45s', '3 min 45 s'],
  ['47m15s', '47 min'],
  ['50h0m0s', '2 d 2 h'],
])('%s is shown as %s', (text, shown) => expect(formatDuration(parseGoDuration(text))).toBe(shown));
