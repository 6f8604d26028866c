import { describe, expect, test } from 'vitest';
import { looksLikeKlog } from '../../server/src/scan/detect';
import { scanRecords } from '../../server/src/scan/scanner';
import { readingOf, reportOf } from '../support/analyse.mjs';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import { error, fixture, info, log, record, SAMPLE, slowGet, slowUpdate } from '../support/logs.mjs';

const spans = (text) => scanRecords(text).map(({ kind, line, endLine }) => `${kind} ${line}-${endLine}`);
const messages = (text) =>
  scanRecords(text)
    .filter(({ kind }) => kind === 'klog')
    .map(({ message }) => message);

describe('headers', () => {
  test.each([
    ['padded', 'I0314 09:00:00.000001       7 a.go:1] hello', 7, 'a.go:1'],
    ['with a seven-digit pid', 'I0314 09:00:00.000001 1234567 a.go:1] hello', 1234567, 'a.go:1'],
    ['of C++ glog', 'I20250314 09:00:00.000001 1952452992 a.cc:3] hello', 1952452992, 'a.cc:3'],
    ['with a directory', 'I0314 09:00:00.000001       7 app/a.go:1] hello', 7, 'app/a.go:1'],
    ['with an unknown caller', 'I0314 09:00:00.000001       7 ???:1] hello', 7, '???:1'],
    ['of a test logger', 'I0314 09:00:00.000001] hello', 0, ''],
  ])('a header %s is read', (_, line, pid, source) => {
    expect(scanRecords(line)).toMatchObject([{ kind: 'klog', pid, source, message: 'hello' }]);
  });

  test.each([
    'I1314 09:00:00.000001       1 a.go:1] x',
    'I0314 09:00:6x.000001       1 a.go:1] x',
    'X0314 09:00:00.000001       1 a.go:1] x',
  ])('%s is not a record, even after a real one', (line) =>
    expect(messages(log(info(0, '"a"'), info(0, '"b"'), line))).toEqual(['"a"', '"b"']),
  );
});

describe('continuation lines', () => {
  test('a header inside a message or a value starts no record', () => {
    const text = log(
      error(1, '"Probe failed" output="F0314 09:00:00.900000       7 main.go:9] no"'),
      info(2, '"Exited" stderr=<'),
      `\t${error(1, 'first')}`,
      ' > code=1',
    );
    expect(spans(text)).toEqual(['klog 0-0', 'klog 1-3']);
  });

  test('raw lines belong to a printf message, and foreign lines do not', () => {
    const text = log(
      info(0, 'config:'),
      '  a: 1',
      '{"level":"warn","ts":"2025-03-14T09:00:00Z","logger":"etcd-client","msg":"retrying"}',
      'Flag --x has been deprecated',
    );
    expect(spans(text)).toEqual(['klog 0-1', 'text 2-2', 'text 3-3']);
  });

  test("another program's JSON is kept whole, though it has a message", () => {
    const status = '{"kind":"Status","message":"Error: no"}';
    expect(scanRecords(log(info(0, '"a"'), status))[1]).toMatchObject({ kind: 'text', message: status });
  });

  test('a trace goes on past a foreign line', () => {
    const [first, ...rest] = slowUpdate(2, 900);
    expect(spans(log(first, 'time="2025-03-14T09:00:00Z" level=info msg=x', rest))).toEqual([
      'klog 0-4',
      'formatted 1-1',
    ]);
  });

  test('a log may begin inside a trace', () => {
    expect(spans(log(slowUpdate(2, 900).slice(1), info(3, 'next')))).toEqual(['text 0-2', 'klog 3-3']);
  });

  test('a fatal record owns its stacks, and a panic stands alone', () => {
    const stack = ['goroutine 1 [running]:', 'main.main()', '\t/src/main.go:24 +0x65'];
    expect(spans(log(record('F', 0, 'lost'), stack, '', stack, 'panic: boom', '', stack))).toEqual([
      'klog 0-7',
      'crash 8-12',
    ]);
  });

  test('interleaved pods keep their own lines', () => {
    const [a, b] = [slowUpdate(2, 900), slowUpdate(2, 800)];
    const text = log(a.map((line, index) => [`[pod/a/api] ${line}`, `[pod/b/api] ${b[index]}`]));
    expect(spans(text)).toEqual(['klog 0-6', 'klog 1-7']);
    expect(reportOf(text)).toMatchObject({
      stalls: [],
      runs: [{ stream: 'pod/a/api' }, { stream: 'pod/b/api' }],
    });
  });

  test('a line in pieces is joined across another stream', () => {
    const stamp = '2025-03-14T09:00:00.1Z';
    expect(
      messages(
        log(`${stamp} stderr P ${info(0, 'one ha')}`, `${stamp} stdout F other`, `${stamp} stderr F lf`),
      ),
    ).toEqual(['one half']);
  });

  test('a CSV field may span lines', () => {
    const field = slowGet(2, 900).join('\n').replaceAll('"', '""');
    expect(reportOf(`time,message\n1741942800000,"${field}"\n`).traces.slowest).toMatchObject([
      { name: 'Get', totalMs: 900 },
    ]);
  });
});

describe('forms', () => {
  const logs = {
    1.3: SAMPLE,
    1.34: fixture('apiserver-1.34.log'),
    JSON: fixture('apiserver-1.24-short-json.log'),
  };
  describe.each(Object.entries(logs))('the %s log', (_, text) => {
    test.each(Object.entries(WRAPPERS))('reads the same with %s', (__, wrap) => {
      expect(readingOf(wrap(text))).toEqual(readingOf(text));
    });
    test('reads the same flattened', () => expect(readingOf(flatten(text))).toEqual(readingOf(text)));
  });

  test('columns count UTF-16 units, after emoji and CJK', () => {
    const records = Array.from({ length: 30 }, (_, index) => info(index, '🚀 日本 \ufffd'));
    const line = records.join(' ');
    expect(scanRecords(line).map(({ column }) => column)).toEqual(records.map((one) => line.indexOf(one)));
  });

  test('in a flattened line a quoted header starts no record, and a stray quote swallows none', () => {
    const filler = Array.from({ length: 30 }, (_, index) => info(index, 'tick'));
    const text = [
      ...filler,
      error(40, `"Exited" err="child: ${error(35, 'no')}"`),
      info(41, 'a "stray'),
      info(42, 'end'),
    ].join(' ');
    expect(reportOf(text).records).toMatchObject({ info: 32, error: 1 });
  });

  test('text after a JSON record does not hide it', () => {
    expect(messages('{"ts":1741942800000,"msg":"a"} <- here')).toEqual(['a']);
  });

  test('a short paste that was flattened is read', () => {
    expect(
      reportOf(flatten(log(info(0, 'a'), info(1, 'b'), error(2, 'c'), info(3, 'd')))).records,
    ).toMatchObject({ info: 3, error: 1 });
  });

  test('a JSON record over the limit is still counted, at its level', () => {
    const huge = (more) => JSON.stringify({ ts: 1741942800000, msg: 'a "b" '.repeat(400_000), ...more });
    expect(reportOf(log(huge(), huge({ v: 0 }))).records).toMatchObject({ info: 1, error: 1 });
  });

  test('a log that is newest first says so, and claims nothing about order', () => {
    const { summary, phases, webhooks } = reportOf(log(SAMPLE.trimEnd().split('\n').reverse()));
    expect([summary.join(' '), phases]).toEqual([expect.stringContaining('newest first'), []]);
    expect(webhooks.find(({ name }) => name.startsWith('inject')).failedOpen).toBe(5);
  });

  test('a JSON record without v is an error, and its seconds or milliseconds are UTC', () => {
    const report = reportOf(
      log('{"ts":1741942800000.5,"msg":"a","v":0,"err":"busy"}', '{"ts":1741942801.5,"msg":"b"}'),
    );
    expect(report).toMatchObject({
      records: { info: 1, error: 1 },
      start: '2025-03-14 09:00:00.000',
      end: '2025-03-14 09:00:01.500',
    });
  });
});

describe('time', () => {
  const at = (date, time = '12:00:00') => `I${date} ${time}.000000       1 a.go:1] x`;
  const DAY_MS = 86_400_000;

  test.each([
    ['no year is invented', [at('0314')], { start: '03-14 12:00:00.000' }],
    ['a trace gives the year', [info(0, 'x'), slowGet(2, 900)], { start: '2025-03-14 09:00:00.000' }],
    [
      'a preamble gives the year',
      ['Log file created at: 2019/03/14 11:59:59', at('0314')],
      { start: '2019-03-14 12:00:00.000' },
    ],
    [
      'a wrapper gives the year, even from across New Year',
      [`2026-01-01T00:30:00Z ${at('1231', '19:30:00')}`],
      { start: '2025-12-31 19:30:00.000' },
    ],
    ['New Year is a second long', [at('1231', '23:59:59'), at('0101', '00:00:00')], { durationMs: 1000 }],
    [
      '29 February is a day',
      [at('0228'), at('0229'), at('0301')],
      { durationMs: 2 * DAY_MS, end: '03-01 12:00:00.000' },
    ],
    ['a leap year is known by its number', [at('20240228'), at('20240301')], { durationMs: 2 * DAY_MS }],
    [
      'a step back is no new year',
      [at('0314'), at('0313')],
      { durationMs: DAY_MS, start: '03-13 12:00:00.000' },
    ],
  ])('%s', (_, lines, expected) => expect(reportOf(log(lines))).toMatchObject(expected));
});

describe('detection', () => {
  test.each([
    ['a log', SAMPLE, true],
    ['one record', info(0, 'x'), true],
    ['a wrapped log', WRAPPERS.Docker(SAMPLE), true],
    ['a JSON log', fixture('apiserver-1.24-short-json.log'), true],
    ['notes that quote a record', log('We saw this:', error(0, '"x"'), 'and then it passed.'), false],
    ["etcd's log", log('{"level":"info","ts":1741942800.5,"msg":"ready"}'), false],
    ['a prompt and one record', log('ops@cp-1:~$ kubectl logs api | tail -1', error(0, 'x')), true],
    ['a log behind a few words', log('The second deployment failed like this:', '', SAMPLE), true],
    [
      'a bug report that quotes twelve records',
      log(
        'After the upgrade our webhook stopped answering, and we could not create any pods.',
        Array.from({ length: 12 }, (_, index) => error(index, 'failed')),
        'We rolled back, and then it all worked again. Has anyone else seen this?',
      ),
      false,
    ],
    ['nothing', '', false],
  ])('%s', (_, text, expected) => expect(looksLikeKlog(text)).toBe(expected));
});
