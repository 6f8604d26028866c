import { describe, expect, test } from 'vitest';
import { requests } from '../../server/src/facts/requests';
import { servedRequests } from '../../server/src/facts/served-requests';
import { hover } from '../../server/src/features/editor/hover';
import { scanRecords } from '../../server/src/scan/scanner';
import { atMarker } from '../support/analyse.mjs';
import { info, log } from '../support/logs.mjs';
import { request } from '../support/requests.mjs';

const factOf = (...lines) => requests.extract(scanRecords(log(lines))[0]);
const logged = (message) => info(0, message, 'httplog.go:90');
const URI = '/api/v1/namespaces/shop/pods/web-1';
const AGENT = 'kubectl/v1.18.0 (linux/amd64) kubernetes/9e99141';
const PAIRS = { verb: 'GET', URI, latency: '2.5ms', userAgent: AGENT, resp: 404 };
const json = (pairs) =>
  JSON.stringify({ ts: 1741942800000.1, caller: 'httplog.go:1', msg: 'HTTP', v: 3, ...pairs });

describe('a request', () => {
  test.each([
    [
      '1.19 and later',
      request(0, { verb: 'GET', uri: URI, latency: '2.5ms', client: 'kubectl', status: 404 }),
    ],
    ['JSON', json(PAIRS)],
    ['JSON with sorted keys', json(Object.fromEntries(Object.entries(PAIRS).sort()))],
    [
      '1.18',
      logged(`verb="GET" URI="${URI}" latency=2.5ms resp=404 UserAgent="${AGENT}" srcIP="[::1]:80": `),
    ],
    ['1.17', logged(`GET ${URI}: (2.5ms) 404 [${AGENT} 192.0.2.1:80]`)],
    ['1.17 over IPv6', logged(`GET ${URI}: (2.5ms) 404 [${AGENT} [::1]:80]`)],
    [
      '1.17 with a stack',
      logged(`GET ${URI}: (2.5ms) 404\ngoroutine 7 [running]:\nmain.f()\n [${AGENT} 192.0.2.1:80]`),
    ],
    ['1.9', logged(`GET ${URI}: (2.5ms) 404 [[${AGENT}] 192.0.2.1:80]`)],
  ])('is read in the form of %s', (_, line) => {
    expect(factOf(line)).toMatchObject({
      client: 'kubectl',
      verb: 'GET',
      resource: 'pods',
      namespace: 'shop',
      status: 404,
      latencyMs: 2.5,
    });
  });

  test.each([
    ['/api/v1/pods?limit=500', 'pods', undefined, true],
    ['/apis/apps/v1/namespaces/a/deployments', 'deployments', 'a', true],
    ['/apis/apps/v1/namespaces/a/deployments/b/scale', 'deployments/scale', 'a', false],
    ['/api/v1/namespaces/a/pods/b/binding', 'pods/binding', 'a', false],
    ['/apis/metrics.k8s.io/v1beta1/pods', 'pods.metrics.k8s.io', undefined, true],
    ['/api/v1/namespaces', 'namespaces', undefined, true],
    ['/api/v1/namespaces/a?timeout=5s', 'namespaces', 'a', false],
    ['/api/v1/namespaces/a/finalize', 'namespaces/finalize', 'a', false],
    ['/apis/apps/v1?timeout=32s', undefined, undefined, false],
    ['/readyz', undefined, undefined, false],
  ])('for %s', (uri, resource, namespace, isList) => {
    expect(factOf(request(0, { verb: 'GET', uri }))).toMatchObject({
      resource,
      namespace,
      isList,
      latencyMs: 4,
    });
  });

  test.each([
    request(0, { verb: 'WATCH' }),
    request(0, { verb: 'GET', uri: '/api/v1/pods?resourceVersion=1&watch=true' }),
    request(0, { verb: 'GET', uri: '/api/v1/watch/namespaces/a/pods' }),
    request(0, { verb: 'GET', uri: `${URI}/log?follow=true` }),
    logged(`"HTTP" verb="POST" URI="/x" latency="9s" userAgent="${AGENT}" srcIP="a:1" hijacked=true`),
    logged(`verb="POST" URI="/x" latency=9s UserAgent="${AGENT}" srcIP="a:1": hijacked`),
    logged(`POST /x: (9s) hijacked [${AGENT} 192.0.2.1:80]`),
  ])('that stays open has no latency: %#', (line) => {
    expect(factOf(line)).toMatchObject({ latencyMs: undefined, isList: false });
  });

  test('takes no status from its user agent', () => {
    expect(factOf(request(0, { client: 'a resp=500 b' })).status).toBe(200);
    expect(factOf(request(0, { client: String.raw`a\" resp=500 b` })).client).toMatch(/^a"/);
  });

  test.each([
    'GET https://192.0.2.1:6443/api/v1/pods 200 OK in 2 milliseconds',
    '"Response" verb="GET" url="https://192.0.2.1/api" status="200 OK" milliseconds=2',
    '"HTTP" port=80',
  ])('is not %s', (message) => expect(factOf(logged(message))).toBeUndefined());

  test('shares its fact in a table with those that are alike', () => {
    const lines = ['4.11ms', '4.13ms', '5ms'].map((latency, index) => request(index, { latency }));
    const [first, alike, slower] = scanRecords(log(lines)).map(servedRequests.extract);
    expect(alike).toBe(first);
    expect([first.latencyMs, slower.latencyMs]).toEqual([4.1, 5]);
  });
});

describe('the hover of a request', () => {
  const hoverOn = (given) => hover(...atMarker(log(request(0, given).replace('URI', '$0URI'))));

  test('says who asked for what, and how it was answered', () => {
    expect(hoverOn({ uri: '/api/v1/namespaces/shop/pods', status: 403 })).toContain(
      '**LIST pods in shop from agent**\n\nStatus 403: it was forbidden. It took 4 ms.',
    );
  });

  test.each([
    [
      { latency: '900ms', more: 'apf_execution_time="600ms"' },
      'waited at most 300 ms in the queue of priority level workload-low',
    ],
    [
      { latency: '900ms', more: 'fl_priorityandfairness="250ms" apf_execution_time="600ms"' },
      'waited 250 ms in the queue',
    ],
    [{ priority: 'exempt', more: 'apf_execution_time="1ms"' }, 'has no queue'],
    [{ verb: 'WATCH', latency: '7m20s' }, 'stayed open for 7 min 20 s'],
  ])('says where its time went: %#', (given, words) => expect(hoverOn(given)).toContain(words));
});
