// Nothing is misread in silence: a form is read as the clean log is, or a notice names it.
import { describe, expect, test } from 'vitest';
import { scanRecords } from '../../server/src/scan/scanner';
import { readingOf, reportOf } from '../support/analyse.mjs';
import {
  error,
  failedClosed,
  failedOpen,
  fixture,
  info,
  log,
  SAMPLE,
  service,
  slowGet,
  slowUpdate,
  start,
  times,
} from '../support/logs.mjs';

const LINES = [start(0), service(3, 'acme/hook'), failedOpen(5), slowUpdate(9, 900), slowGet(9, 600)].flat();
const CLEAN = log(LINES);
const streamsOf = (...lines) => reportOf(log(lines)).runs.map(({ stream }) => stream);

describe('a stream is an identity that recurs', () => {
  const journal = (host, seconds, pid = 871) =>
    `Mar 14 09:00:00 ${host} kubelet[${pid}]: ${info(seconds, 'x', 'a.go:1', pid)}`;

  test('a host may change its name, twice', () => {
    expect(
      streamsOf(
        journal('localhost', 0),
        journal('localhost', 1),
        journal('a', 2),
        journal('a', 3),
        journal('b', 4),
      ),
    ).toEqual(['b kubelet[871]']);
  });

  test('two hosts with one pid stay two, whether they take turns or follow each other', () => {
    expect(streamsOf(journal('a', 0), journal('b', 1), journal('a', 2), journal('b', 3))).toHaveLength(2);
    expect(streamsOf(journal('a', 0), journal('a', 9), journal('b', 1), journal('b', 8))).toHaveLength(2);
  });

  test('pods stay apart, though each has one record or one follows the other', () => {
    expect(streamsOf(times(4, (index) => `[pod/web-${index}/web] ${info(index, 'x')}`))).toHaveLength(4);
    expect(streamsOf(times(4, (index) => `web-${index >> 1} web ${info(index, 'x')}`))).toEqual([
      'web-0 web',
      'web-1 web',
    ]);
  });

  test('a container called "mon" is no weekday', () => {
    expect(streamsOf(times(2, (index) => `ceph-a mon ${info(index, 'x')}`))).toEqual(['ceph-a mon']);
  });

  test('an id that differs on every line names nothing', () => {
    expect(readingOf(log(LINES.map((line, index) => `req-x${index} | ${line}`)))).toEqual(readingOf(CLEAN));
  });

  test('standard output and standard error are one process', () => {
    const cri = (line, index) => `2025-03-14T09:00:00.1Z ${index % 2 ? 'stdout' : 'stderr'} F ${line}`;
    expect(streamsOf(times(4, (index) => info(index, 'x')).map(cri))).toEqual([null]);
  });

  test('words that begin a sentence are not taken for a known prefix', () => {
    const text = log(
      times(2, (index) => `web-0 web ${info(index, '"x"')}`),
      'Error: unknown flag',
    );
    expect(scanRecords(text).at(-1)).toMatchObject({ kind: 'crash', message: 'Error: unknown flag' });
  });
});

describe('many streams', () => {
  const interleaved = (count, lines) =>
    log(lines.map((line) => times(count, (pod) => `[pod/api-${pod}/api] ${line}`)));

  test.each([33, 65, 10_000])('%i that take turns line by line each keep their own', (count) => {
    const { runs, omitted, traces, stalls, webhooks, notices } = reportOf(interleaved(count, LINES));
    expect([
      runs.length + omitted.runs,
      traces.count,
      stalls.length + omitted.stalls,
      webhooks[0].failedOpen,
      notices,
    ]).toEqual([count, 2 * count, count, count, []]);
  });

  test('their lines may arrive in pieces', () => {
    const pieces = LINES.flatMap((line) => [`P ${line.slice(0, 50)}`, `F ${line.slice(50)}`]);
    const { traces, webhooks } = reportOf(
      interleaved(
        100,
        pieces.map((piece) => `2025-03-14T09:00:00.1Z stderr ${piece}`),
      ),
    );
    expect([traces.count, webhooks[0].failedOpen]).toEqual([200, 100]);
  });
});

describe("managed clusters' exports", () => {
  const gke = (severity, second, message) => ({
    insertId: `a${second}`,
    jsonPayload: { message, pid: '12' },
    receiveTimestamp: '2026-01-01T00:00:00Z',
    resource: { labels: { component_name: 'apiserver' }, type: 'k8s_control_plane_component' },
    severity,
    sourceLocation: { file: 'dispatcher.go', line: '217' },
    timestamp: `2025-03-14T09:00:0${second}.250001Z`,
  });
  const entries = [
    gke('INFO', 0, 'a'),
    gke('WARNING', 1, failedClosed(0).split('] ')[1]),
    gke('ERROR', 2, 'b'),
  ];

  test.each([
    ['a line each', log(entries.map((entry) => JSON.stringify(entry)))],
    ['a pretty list', JSON.stringify(entries, null, 2)],
    ['a list on one line', JSON.stringify(entries)],
  ])("GKE's fields become a header again, in %s", (_, text) => {
    expect(reportOf(text)).toMatchObject({
      records: { info: 1, warning: 1, error: 1 },
      start: '2025-03-14 09:00:00.250',
      runs: [{ stream: 'apiserver' }],
      webhooks: [{ failedClosed: 1 }],
      notices: [],
    });
    expect(scanRecords(text)[1].header).toBe('W0314 09:00:01.250001      12 dispatcher.go:217] ');
  });

  test('a record in a pretty export stands at its message', () => {
    const text = JSON.stringify([{ '@timestamp': '2025-03-14', '@message': error(0, 'boom') }], null, 2);
    expect(reportOf(text).findings).toMatchObject([{ line: 4, column: 18 }]);
  });

  test('the journal gives a coloured message as bytes', () => {
    const entry = { MESSAGE: [...Buffer.from(`\x1b[31m${error(0, 'é')}\x1b[0m`)], _PID: '1' };
    expect(
      scanRecords(log(JSON.stringify({ MESSAGE: info(0, '"a"'), _PID: '1' }), JSON.stringify(entry)))[1]
        .message,
    ).toBe('é');
  });

  test("pretty JSON that is no export stays as it is, though it quotes a container's last output", () => {
    const pod = { items: [{ name: 'api', lastState: { terminated: { message: error(0, 'old') } } }] };
    const dump = JSON.stringify(pod, null, 4);
    const records = scanRecords(log(dump, info(1, 'x')));
    expect(records.map(({ message }) => message).join('\n')).toBe(`${dump}\nx`);
  });

  test('klog JSON that was pretty-printed reads the same', () => {
    const json = fixture('apiserver-1.24-short-json.log');
    const pretty = json.replace(/^\{.*\}$/gm, (line) => JSON.stringify(JSON.parse(line), null, 2));
    expect(readingOf(pretty)).toEqual(readingOf(json));
  });
});

describe('damage is mended', () => {
  const hardWrap = (width) => (text) => text.replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
  const curl = (text) => text.replace(/(?<=[\s=[{:-])"/g, '“').replaceAll('"', '”');

  describe.each(Object.entries({ 'a short log': CLEAN, 'the sample': SAMPLE }))('in %s', (_, text) => {
    test.each([
      ['wrapped at 80', hardWrap(80)],
      ['wrapped at 120', hardWrap(120)],
      ['wrapped at 120 and copied from a terminal', (clean) => hardWrap(120)(clean).replace(/ +$/gm, '')],
      ['with curly quotes', curl],
      ['with curly quotes and dashes', (clean) => curl(clean).replaceAll('---', '—')],
    ])('%s', (__, damage) => expect(readingOf(damage(text))).toEqual(readingOf(text)));
  });

  test('wrapped between words', () => {
    expect(readingOf(CLEAN.replace(/(?=.{101})(.{1,100}) /g, '$1\n'))).toEqual(readingOf(CLEAN));
  });

  test.each([
    [
      'a message of two lines that repeats',
      times(3, (index) => [error(index, `Body: ${'x'.repeat(80)}`), ', Header: map[]']),
    ],
    ["Go's empty lists and maps", [info(0, 'got map[a:[] b:[]] and [map[] map[]]')]],
    ['curly quotes inside a value', [info(0, '"Said" text="a “b” c"')]],
  ])('%s is no damage', (_, lines) => {
    expect(log(scanRecords(log(lines)).map(({ header, message }) => header + message))).toBe(log(lines));
  });
});

describe('what is not mended is named', () => {
  const noticesOf = (...lines) => reportOf(log(lines)).notices;

  test.each([
    [
      'a trace that is cut short',
      [info(0, '"a"'), slowGet(1, 600)[0].slice(0, 90)],
      /^Not understood: 1 of 2 lines \(line 2\), .*traces/,
    ],
    [
      'a damaged header',
      [info(0, 'a'), 'E0314 09:00:01 a.go:1] boom'],
      /\(line 2\), with text like a klog record/,
    ],
    ['a record past the limit', [info(0, 'x'.repeat(2e6))], /more than 1 MiB/],
    [
      'much text of another kind',
      [info(0, '"a"'), times(12, () => 'lorem ipsum'), info(1, '"b"'), 'dolor'],
      /13 of 15 lines \(lines 2 to 13 and 15\), with text that is not klog/,
    ],
  ])('%s', (_, lines, notice) => expect(noticesOf(lines)).toEqual([expect.stringMatching(notice)]));

  test("a title, a start inside a trace and other programs' lines need no notice", () => {
    const others = times(20, () => [
      'time="2025-03-14T09:00:00Z" level=info msg=x',
      'Mar 14 09:00:00 cp-1 systemd[1]: Started.',
    ]);
    expect(noticesOf('Run 7', slowUpdate(1, 900).slice(1), CLEAN, others)).toEqual([]);
  });
});

describe('time', () => {
  test('the log ends when its last stream does, wherever that stands in the file', () => {
    const { summary } = reportOf(
      log('==> a <==', info(0, 'x'), info(50, 'y'), '==> b <==', info(10, 'x'), info(20, 'y')),
    );
    expect(summary).toContain('The log ends at 09:00:50 in a; no shutdown is logged.');
  });

  test('a log of several days gives dates', () => {
    const later = (line) => line.replace(/^(.)0314/, '$10316');
    const { findings, summary } = reportOf(
      log(info(0, 'x'), [error(1, 'boom'), failedClosed(2), ...slowGet(5, 600)].map(later)),
    );
    for (const text of [
      ...findings.map(({ message }) => message),
      summary.find((one) => one.startsWith('The log ends')),
    ])
      expect(text).toMatch(/ 03-16 09:00:0/);
    expect(findings).toHaveLength(3);
  });
});
