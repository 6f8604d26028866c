import { describe, expect, test } from 'vitest';
import { requestLoad } from '../../server/src/features/overview/request-load';
import { modelOf, reportOf } from '../support/analyse.mjs';
import { info, log, slowGet, slowUpdate, start } from '../support/logs.mjs';
import { request, steadily } from '../support/requests.mjs';

const byTime = (...lines) => lines.flat().toSorted((a, b) => a.slice(1, 21).localeCompare(b.slice(1, 21)));
const findingsOf = (...lines) => reportOf(log(start(0), lines, info(1800, 'Later'))).findings;
const keysOf = (...lines) => findingsOf(...lines).map(({ key }) => key);
const stallAt = (seconds) => [slowUpdate(seconds, 900), slowGet(seconds, 900)];
const get = (name) => ({ verb: 'GET', uri: `/api/v1/nodes/${name}` });

describe('a flood', () => {
  test('names its client, and says how much it asked for', () => {
    const others = steadily(100.01, 100, 2.5, { ...get('a'), client: 'kubelet' });
    expect(findingsOf(byTime(steadily(100, 400, 10), others))).toMatchObject([
      {
        key: 'client-flood/agent',
        severity: 'warning',
        subjects: [{ kind: 'Client', name: 'agent' }],
        ongoing: false,
        records: 400,
        message: expect.stringContaining(
          '400 requests in 39.9 s from 09:01:40.000: 10 a second, and 80% of all. It asked for LIST pods.',
        ),
      },
    ]);
  });

  test('of lists is one finding, though it is fast enough to be a flood of any requests', () => {
    expect(keysOf(steadily(100, 1500, 30))).toEqual(['client-flood/agent']);
  });

  test('need not be of lists', () =>
    expect(keysOf(steadily(100, 1500, 30, get))).toEqual(['client-flood/agent']));

  test('is still going when the log ends in it', () => {
    expect(reportOf(log(steadily(100, 400, 10))).findings).toMatchObject([{ ongoing: true }]);
  });

  test('is a possible cause of a stall in its time, and of no other', () => {
    const [before, after] = [steadily(100, 200, 10), steadily(120, 200, 10)];
    const findings = findingsOf(before, stallAt(120), after);
    const [flood, stall] = ['client-flood', 'storage-stall'].map((id) =>
      findings.find(({ rule }) => rule === id),
    );
    expect(flood.message).toContain('the storage stall at 09:01:59.100, and is a possible cause of it');
    expect(flood.evidence).toContainEqual(expect.objectContaining({ line: stall.line }));
    expect([flood.causedBy, stall.causedBy]).toEqual([null, null]);
    expect(JSON.stringify(findingsOf(stallAt(90), before, after, stallAt(200)))).not.toContain(
      'possible cause',
    );
  });

  test("of the cluster's own components must be far worse", () => {
    expect(keysOf(steadily(100, 3000, 50, { client: 'kubelet' }))).toEqual([]);
    expect(keysOf(steadily(100, 8000, 60, { client: 'kubelet' }))).toEqual(['client-flood/kubelet']);
  });

  test('that is throttled from its first request gives two findings', () => {
    const findings = findingsOf(steadily(100, 400, 10, { status: 429 }));
    expect(findings.map(({ key }) => key)).toEqual(['client-flood/agent', 'requests-throttled/agent']);
  });
});

describe('a burst', () => {
  test('of 5xx is one finding that names every client', () => {
    const failing = (index) => ({
      ...get('a'),
      client: index % 3 ? 'kubelet' : 'Helm',
      status: index % 5 ? 500 : 504,
    });
    expect(findingsOf(steadily(100, 30, 3, failing))).toMatchObject([
      {
        key: 'requests-failing/kubelet',
        subjects: [{ name: 'kubelet' }, { name: 'Helm' }],
        message: expect.stringMatching(/30 requests with 500 and 504 .* kubelet \(20\) and Helm \(10\)/),
      },
    ]);
  });

  test('that comes again after a pause is another finding', () => {
    const bursts = [100, 400].map((seconds) => steadily(seconds, 25, 5, { status: 429 }));
    expect(findingsOf(bursts)).toMatchObject(bursts.map(() => ({ rule: 'requests-throttled', records: 25 })));
  });
});

test('a slow list that repeats names its client and resource', () => {
  expect(findingsOf(steadily(100, 4, 1 / 60, { latency: '2.4s' }))).toMatchObject([
    {
      key: 'slow-list-repeats/agent/pods',
      message: expect.stringContaining('4 slow lists of pods in 3 min'),
    },
  ]);
});

test.each([
  ['the loopback client', steadily(2, 3000, 80, (index) => ({ ...get(index), client: 'kube-apiserver' }))],
  [
    'informers that list every kind',
    steadily(100, 600, 50, (index) => ({ uri: `/api/v1/kind${index % 200}` })),
  ],
  ['a short install', steadily(100, 900, 50, (index) => ({ ...get(index), client: 'Helm', status: 404 }))],
  ['a client that polls', steadily(100, 1000, 2)],
  ['readiness that fails', steadily(100, 100, 10, { verb: 'GET', uri: '/readyz', status: 500 })],
  ['watches that wait for a cache', steadily(100, 100, 10, { verb: 'WATCH', status: 429 })],
  ['a failure now and then', steadily(100, 100, 0.2, { status: 503 })],
  ['long watches', steadily(100, 10, 0.1, { verb: 'WATCH', latency: '7m20s' })],
  ['lists that were held up together', steadily(100, 5, 5, { latency: '2s' })],
  [
    'a few slow lists among fast ones',
    steadily(100, 100, 0.5, (index) => ({ latency: index % 20 ? '4ms' : '2s' })),
  ],
  [
    'one of many busy clients',
    byTime(steadily(100, 400, 10), steadily(100, 2000, 50, { ...get('a'), client: 'kubelet' })),
  ],
])('nothing is found in %s', (_, lines) => expect(keysOf(lines)).toEqual([]));

test('nothing is found in requests that fail before the server is ready', () => {
  const [first, second, serving] = start(0);
  expect(reportOf(log(first, second, steadily(0.1, 40, 50, { status: 503 }), serving)).findings).toEqual([]);
});

test('the load is counted in buckets of whole seconds', () => {
  const lines = [request(0.5), request(1, { latency: '90ms', status: 500 }), request(5, { verb: 'WATCH' })];
  expect(requestLoad(modelOf(log(lines)), 3)).toMatchObject({
    bucketMs: 2000,
    buckets: [
      { count: 2, perSecond: 1, failed: 1, p50Ms: 4, p99Ms: 90 },
      { count: 0, p50Ms: null },
      { count: 1, p50Ms: null },
    ],
  });
  expect(requestLoad(modelOf(log(start(0))), 3)).toBeUndefined();
});
