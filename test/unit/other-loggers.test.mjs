import { describe, expect, test } from 'vitest';
import { readMessage } from '../../server/src/facts/syntax/message';
import { plainTextOf } from '../../server/src/features/query/plain-text';
import { looksLikeKlog } from '../../server/src/scan/detect';
import { scanRecords } from '../../server/src/scan/scanner';
import { formatTimeOfDay, HOUR_MS } from '../../server/src/text/time';
import { reportOf } from '../support/analyse.mjs';
import { WRAPPERS } from '../support/forms.mjs';
import { error, info, log, slowUpdate, times } from '../support/logs.mjs';

const TIME = '2025-03-14T09:26:53.589Z';
const json = (fields) => JSON.stringify({ level: 'error', ts: TIME, msg: 'Sync failed', ...fields });
const STACK = ['sigs.k8s.io/controller.(*Controller).Start.func2', '\t/src/controller.go:227'];
const LOGGERS = {
  'zap JSON': [json({ caller: 'a/b.go:7', error: 'no "a"', stacktrace: 'main.main\n\tmain.go:1' })],
  'zap console': [`${TIME}\tERROR\tsetup\ta/b.go:7\tSync failed\t{"error": "no \\"a\\""}`, ...STACK],
  capnslog: ['2025-03-14 09:26:53.589000 E | etcdserver: Sync failed: no "a"'],
  'logrus text': [`time="${TIME}" level=error msg="Sync failed" error="no \\"a\\"" tries=3`],
  'logrus JSON': [JSON.stringify({ error: 'no "a"', level: 'error', msg: 'Sync failed', time: TIME })],
};

const scan = (...lines) => scanRecords(log(lines));
const kindsOf = (...lines) => scan(lines).map(({ kind }) => kind);
const timeOf = ({ day, timeOfDayMs }) =>
  day && `${day.year}-${day.month}-${day.dayOfMonth} ${formatTimeOfDay(timeOfDayMs)}`;
const gist = (record) => [record.kind, record.level, timeOf(record), readMessage(record.message).text];

describe.each(Object.entries(LOGGERS))('%s', (name, lines) => {
  const expected = ['formatted', 'error', '2025-3-14 09:26:53.589', 'Sync failed: no "a"'];

  test('is read, and printed as it was written', () => {
    const [record] = scan(lines);
    expect(gist(record)).toEqual(expected);
    expect(record).toMatchObject({
      form: name.startsWith('logrus') ? 'logrus' : 'zap',
      source: name.startsWith('zap') ? 'a/b.go:7' : '',
      header: '',
      pid: 0,
    });
    expect(record.message).not.toMatch(/main\.go|controller\.go/);
    expect(plainTextOf(record)).toBe(log(lines));
  });

  test.each([
    ...['CRLF', 'colours', 'CRI', 'CRI in pieces', 'Docker', 'Docker in pieces', '--timestamps', '--prefix'],
    ...['journal', 'rsyslog', 'Fluent Bit'],
  ])('reads the same with %s', (wrapper) => {
    expect(scanRecords(WRAPPERS[wrapper](log(lines, lines))).map(gist)).toEqual([expected, expected]);
  });

  test('does not end a trace, or make a file klog', () => {
    const [first, ...rest] = slowUpdate(2, 900);
    expect(scan(first, lines[0], rest)).toMatchObject([{ endLine: 4 }, { kind: 'formatted' }]);
    expect(looksLikeKlog(log(lines, times(20, () => lines).flat(), info(0, 'a'), info(1, 'b')))).toBe(false);
  });
});

describe('other loggers', () => {
  test.each(['journal JSON in any order', 'Loki'])('are read in %s', (wrapper) => {
    const records = scanRecords(WRAPPERS[wrapper](log(LOGGERS['logrus text'], LOGGERS['zap JSON'])));
    expect(records.map(({ form }) => form)).toEqual(['logrus', 'zap']);
  });

  test.each(
    Object.entries({ debug: 'info', 'Level(-3)': 'info', warn: 'warning', dpanic: 'error', panic: 'fatal' }),
  )('%s is %s', (level, expected) => expect(scan(json({ level }))[0].level).toBe(expected));

  test.each([json({ ts: 1741944413.5891 }), json({ ts: 1741944413589 }), '1.7419444135891e+09\tINFO\tReady'])(
    'an epoch is UTC in %s',
    (line) => expect(scan(line).map(timeOf)).toEqual(['2025-3-14 09:26:53.589']),
  );

  test.each([
    [json({ logger: 'etcd-client' }), 'text'],
    [json({ caller: 'clientv3/retry_interceptor.go:61' }), 'text'],
    [json({ ts: '2025-13-14T09:26:53Z' }), 'formatted'],
    [json({ level: 'gold' }), 'text'],
    ['level=info msg=undated', 'formatted'],
    [`${TIME} level=info msg=dated`, 'formatted'],
    ['{"ts":1741944413589.7,"level":"info","msg":"a"}', 'klog'],
    [`time="2025-03-14 09:00:00" level=info msg=${JSON.stringify(info(0, 'a'))} component=api`, 'klog'],
  ])('%s is %s', (line, kind) => expect(kindsOf(line)).toEqual([kind]));

  test("a stack ends at another writer's line", () => {
    expect(kindsOf(LOGGERS['zap console'], 'some words', '  indented', 'panic: boom')).toEqual([
      'formatted',
      'text',
      'text',
      'crash',
    ]);
  });
});

describe('clocks', () => {
  const local = 'I1231 19:30:00.000000       1 a.go:1] "x"';

  test('another logger in UTC leaves the days of klog in local time alone', () => {
    const lines = times(5, () => [local, json({ ts: '2026-01-01T00:30:00Z' })]).flat();
    const records = scan(lines, 'panic: boom');
    expect(new Set(records.map(({ day }) => day)).size).toBe(2);
    expect(records.at(-1).day).toBe(records[0].day);
    expect(reportOf(log(lines))).toMatchObject({ start: '2025-12-31 19:30:00.000', durationMs: 0 });
  });

  test.each([
    ["another logger's offset", json({ ts: '2025-03-14T09:00:00.000+0530' }), 5.5],
    ['klog JSON', '{"ts":1741944413589.7,"msg":"a"}', 0],
    ['a wrapper, across New Year', `2026-01-01T00:30:00.2Z stderr F ${local}`, -5],
    ['a wrapper with an offset', `2025-12-31T19:30:01+01:00 ${local}`, 1],
    ['a wrapper around capnslog', `${TIME} ${LOGGERS.capnslog[0]}`, 0],
    ['the time of an export', `2025-12-31T19:37:00Z ${local}`, undefined],
    ['an export a quarter of an hour later', `2025-12-31T19:45:00Z ${local}`, undefined],
    ['an export a day later', `2026-01-01T19:30:00Z ${local}`, undefined],
    ['the journal', `Dec 31 19:30:00 cp-1 kubelet[7]: ${local}`, undefined],
  ])('the zone from %s', (_, line, hours) => {
    expect(scan(line)[0].day.zoneMs).toBe(hours && hours * HOUR_MS);
  });
});

describe('output without a logger', () => {
  const lines = ['listening on port 8080, and waiting for the database to answer', 'Error: no database'];

  test.each(['CRI', 'CRI in pieces', 'Docker', '--timestamps'])('takes its time from %s', (wrapper) => {
    const records = scanRecords(WRAPPERS[wrapper](log(lines)));
    expect(records).toMatchObject([
      { kind: 'text', message: lines[0], day: { zoneMs: 0 } },
      { kind: 'crash', message: lines[1] },
    ]);
    expect(timeOf(records[1])).toMatch(/^2025-3-14 09:00:00\.68/);
  });

  test.each(['Error: failed: no', 'fatal error: out of memory', 'panic: boom'])('%s is a crash', (line) => {
    for (const wrapper of ['journal', '--timestamps'])
      expect(scanRecords(WRAPPERS[wrapper](line))).toMatchObject([{ kind: 'crash', message: line }]);
  });
});

describe('a cluster-info dump', () => {
  const marker = (word) => `==== ${word} logs for container api of pod a/b ====`;
  const items = times(5, () => ({
    conditions: [{ message: error(0, 'quoted') }],
    args: [error(0, 'quoted')],
  }));
  const list = JSON.stringify({ kind: 'PodList', items }, null, 4);

  test('its lists give no record and no notice', () => {
    const text = log(list, marker('START'), info(1, 'a'), marker('END'), list);
    expect(reportOf(text)).toMatchObject({ records: { info: 1, error: 0 }, notices: [] });
    expect(scanRecords(text).map(plainTextOf).join('')).toBe(text);
  });

  test('a list that is cut off hides nothing after it', () => {
    expect(kindsOf(list.slice(0, 80), info(1, 'a')).at(-1)).toBe('klog');
  });

  test.each([info(1, 'last'), json({}), 'last'])('the end marker comes off %s', (last) => {
    const records = scan(marker('START'), last + marker('END'), 'after');
    expect(records.map(plainTextOf).join('')).toBe(log(marker('START'), last, marker('END'), 'after'));
    expect(records.at(-1)).toMatchObject({ stream: '', day: undefined });
  });
});
