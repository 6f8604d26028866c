import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { addDuration, addHistogram, emptyHistogram, percentileMs } from '../../server/src/analysis/histogram';
import { Tally } from '../../server/src/features/statistics/tally';
import { fitTogether, partsOf, readPart } from '../../server/src/model/file-parts';
import { scanRecords } from '../../server/src/scan/scanner';
import { modelOf } from '../support/analyse.mjs';
import { WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedOpen,
  info,
  log,
  newCluster,
  service,
  slowGet,
  slowUpdate,
  times,
} from '../support/logs.mjs';
import { request, steadily } from '../support/requests.mjs';

fc.configureGlobal({ seed: 20250314, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });

function statisticsOf(by, lines, maxGroups, order) {
  const tally = new Tally(by.split(','), modelOf(log(lines)), maxGroups, order);
  for (const record of scanRecords(log(lines))) tally.add(record);
  return tally.result();
}
const countsOf = (by, ...lines) =>
  statisticsOf(by, lines).rows.map(({ key, count }) => [...Object.values(key), count]);

test('the order decides which rows are kept, with names in their natural order and what is missing last', () => {
  const slow = request(9, { client: 'agent-10', latency: '9s' });
  const lines = [steadily(0, 40, 10, (index) => ({ client: `agent-${index % 8}` })), slow, info(10, 'other')];
  const clientsIn = (column, isAscending, maxGroups) =>
    statisticsOf('client', lines, maxGroups, { column, isAscending }).rows.map(({ key }) => key.client);
  expect(clientsIn('maxMs', false, 4)[0]).toBe('agent-10');
  expect(clientsIn(0, true).slice(-3)).toEqual(['agent-7', 'agent-10', null]);
});

test('percentiles are within 1%, however the durations were shared out', () => {
  const durations = fc.array(fc.double({ min: 0.001, max: 1e7, noNaN: true }), {
    minLength: 1,
    size: 'large',
  });
  fc.assert(
    fc.property(durations, fc.constantFrom(50, 99), (all, percent) => {
      const halves = [emptyHistogram(), emptyHistogram()];
      all.forEach((durationMs, index) => addDuration(halves[index % 2], durationMs));
      addHistogram(...halves);
      const exact = all.toSorted((a, b) => a - b)[Math.ceil((all.length * percent) / 100) - 1];
      expect(Math.abs(percentileMs(halves[0], percent) / exact - 1)).toBeLessThan(0.01);
    }),
  );
});

describe('statistics', () => {
  test("a record's time is a request's latency or a trace's length, and never a watch's lifetime", () => {
    const lines = [
      request(1, { latency: '500µs' }),
      request(2, { latency: '1.5s' }),
      request(3, { verb: 'WATCH', latency: '7m20s' }),
      slowGet(4, 900),
      info(5, 'Hello'),
    ];
    expect(statisticsOf('client', lines).rows).toEqual([
      { key: { client: 'agent' }, count: 3, p50Ms: 0.5, p99Ms: 1500, maxMs: 1500 },
      { key: { client: null }, count: 1, p50Ms: null, p99Ms: null, maxMs: null },
      { key: { client: 'kubelet' }, count: 1, p50Ms: 900, p99Ms: 900, maxMs: 900 },
    ]);
  });

  test('by level and template', () => {
    const lines = [error(1, 'Lost pod web-1'), error(2, 'Lost pod web-2'), info(3, 'Fine')];
    expect(countsOf('level,template', lines)).toEqual([
      ['error', 'Lost pod #', 2],
      ['info', 'Fine', 1],
    ]);
  });

  test('by component, phase and minute', () => {
    const lines = [newCluster(), service(300, 'acme/acme-webhook'), info(301, 'Hello')];
    expect(countsOf('component,phase,minute', lines)).toContainEqual([
      'kube-apiserver',
      'acme',
      '03-14 09:05',
      2,
    ]);
  });

  test("by a key, which may have the name of a request's field", () => {
    const lines = [
      info(1, '"Synced" namespace="a" tries=3'),
      request(2, { uri: '/api/v1/namespaces/a/pods' }),
    ];
    expect(countsOf('namespace', lines)).toEqual([['a', 2]]);
    expect(countsOf('tries', lines)).toContainEqual(['3', 1]);
    expect(statisticsOf('level', lines).fields).toEqual(expect.arrayContaining(['client', 'srcIP', 'tries']));
  });

  test('credentials are masked, by their shape and by their key', () => {
    const line = info(1, '"Login" password="swordfish" url="https://bob:swordfish@db.test/"');
    expect(countsOf('password,url', line)).toEqual([['REDACTED', 'https://bob:REDACTED@db.test/', 1]]);
  });

  test('past the limit of rows, a frequent key that comes late is kept, and the rest is owned up to', () => {
    const lines = times(60, (index) => info(index, `"Seen" id="${index < 40 ? index : 'late'}"`));
    const { rows, total, omitted, isApproximate } = statisticsOf('id', lines, 10);
    // It was forgotten once, while it was still rare.
    expect(rows[0]).toMatchObject({ key: { id: 'late' }, count: 19 });
    expect(rows.length).toBeLessThanOrEqual(10);
    expect([total, omitted, isApproximate]).toEqual([60, 60 - 19 - (rows.length - 1), true]);
  });
});

describe('a file in parts', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kube-klog-parts-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const LEAD_BYTES = 2048;
  const contentOf = ({ kind, level, stream, header, message, form }) =>
    [kind, level, stream, header, message, form].join();

  /** Undefined if it cannot be read in parts. */
  async function readInParts(bytes, count) {
    const file = { path: 'a.log', diskPath: join(folder, 'a.log'), role: 'log', size: bytes.length };
    writeFileSync(file.diskPath, bytes);
    const [records, seams] = [[], []];
    for (const part of await partsOf(file, count, LEAD_BYTES))
      seams.push((await readPart(file, part, (record) => records.push(contentOf(record)))).seams);
    return seams.length > 0 && fitTogether(seams) ? records : undefined;
  }

  const busy = (seconds) => steadily(seconds, 12, 10, { latency: '900µs' });
  const EVENTS = [
    busy,
    (seconds) => slowUpdate(seconds, 900),
    (seconds) => failedOpen(seconds),
    (seconds) => [
      info(seconds, '"Dump" text=<'),
      times(90, (index) => `\tline ${index} of 🚀 日本 in a value`),
      ' >',
    ],
    () => ['panic: oh', '', 'goroutine 1 [running]:', 'main.main()', '\t/main.go:1'],
    () => '==== START logs for container api of pod a/b ====',
    () => ['{', '  "kind": "PodList",', times(200, () => '  "items": [],'), '}'],
    (seconds) => WRAPPERS.journal(log(busy(seconds))).trimEnd(),
  ];

  test('gives the records of the whole file, or does not fit together', async () => {
    const events = fc.array(fc.constantFrom(...EVENTS, busy, busy, busy), { minLength: 8, maxLength: 14 });
    let fitted = 0;
    await fc.assert(
      fc.asyncProperty(
        events,
        fc.constantFrom(String, ...Object.values(WRAPPERS)),
        fc.integer({ min: 2, max: 4 }),
        async (chosen, wrap, count) => {
          const text = wrap(log([busy, ...chosen].map((event, index) => event(2 * index))));
          const records = await readInParts(Buffer.from(text), count);
          if (!records) return;
          fitted += 1;
          expect(records).toEqual(scanRecords(text).map(contentOf));
        },
      ),
    );
    expect(fitted).toBeGreaterThan(10);
  });

  const text = log(times(10, (index) => [busy(2 * index), slowUpdate(2 * index + 1.5, 900)]));
  test.each([
    ['plain', text, 'utf8'],
    ['CRLF', WRAPPERS.CRLF(text), 'utf8'],
    ['UTF-16', text, 'utf16le'],
    ['CRI', WRAPPERS.CRI(text), 'utf8'],
    ['CRI in pieces', WRAPPERS['CRI in pieces'](text), 'utf8'],
    ['Docker', WRAPPERS.Docker(text), 'utf8'],
  ])('fits together where it is %s', async (_, own, encoding) => {
    expect(await readInParts(Buffer.from(`\ufeff${own}`, encoding), 3)).toEqual(
      scanRecords(own).map(contentOf),
    );
  });
});
