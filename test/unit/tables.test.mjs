import { describe, expect, test } from 'vitest';
import { sightings } from '../../server/src/facts/sightings';
import { extractorsFor } from '../../server/src/model/extractors';
import { Log } from '../../server/src/model/log';
import { symptoms } from '../../server/src/rules/matching/symptoms';
import { Scanner, scanRecords } from '../../server/src/scan/scanner';
import { Repeats } from '../../server/src/store/repeats';
import { Store } from '../../server/src/store/store';
import { modelOf, reportOf } from '../support/analyse.mjs';
import { WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedClosed,
  group,
  info,
  log,
  record,
  SAMPLE,
  service,
  slowGet,
  start,
  times,
} from '../support/logs.mjs';
import { request } from '../support/requests.mjs';

describe('extractors', () => {
  test.each([['plain', String], ...Object.entries(WRAPPERS)])(
    'a new one sees every record, %s',
    (_, wrap) => {
      const requests = { extract: ({ message }) => (message.startsWith('"HTTP" ') ? message : undefined) };
      const lines = times(496, (index) => info(index / 1000, `"HTTP" verb="GET" URI="/api/${index}"`));
      const facts = [...modelOf(wrap(log(start(0), lines)), [requests]).tableOf(requests)];
      expect(facts.map(({ fact }) => fact)).toEqual(lines.map((line) => line.split('] ')[1]));
    },
  );

  test('facts are plain data, which another thread could be handed', () => {
    const model = modelOf(
      `A title\n==> a <==\ntime="2025-03-14T09:00:00Z" level=info msg="up"\n${request(0)}\n${SAMPLE}`,
    );
    // Only a file of objects has sightings.
    for (const extractor of extractorsFor().filter((one) => one !== sightings)) {
      const rows = [...model.tableOf(extractor)];
      expect(rows.length).toBeGreaterThan(0);
      expect(structuredClone(rows)).toEqual(rows);
    }
  });

  test('a record that is kept stays as it was when it was handed on', () => {
    const [kept, copies] = [[], []];
    const scanner = new Scanner((record) => {
      kept.push(record);
      copies.push(structuredClone(record));
    });
    for (let offset = 0; offset < SAMPLE.length; offset += 1000)
      scanner.write(SAMPLE.slice(offset, offset + 1000));
    scanner.end();
    expect(kept).toEqual(copies);
    expect(kept).toEqual(scanRecords(SAMPLE));
  });
});

describe('repeats', () => {
  const refused = (seconds, port) => error(seconds, `dial 192.0.2.1:${port} failed`);

  test('each has a row, and they share one fact', () => {
    const rows = [...modelOf(log(times(100, (index) => refused(index, index)))).tableOf(symptoms)];
    expect([rows.length, new Set(rows.map(({ fact }) => fact)).size]).toEqual([100, 1]);
  });

  test('only problems that are not repeats count towards the limit, past which a log is refused', () => {
    const fill = (lines) => {
      const store = new Store(extractorsFor(), new Repeats(10));
      for (const one of scanRecords(log(lines))) store.add(one);
      return store.records.length;
    };
    expect(fill(times(100, (index) => refused(0, index)))).toBe(100);
    expect(() => fill(times(11, (index) => error(0, 'failed', `a${index}.go:1`)))).toThrow(
      'limit of 10 different',
    );
  });

  test('a finding that begins after a jump in time quotes its own record', () => {
    const timedOut = (seconds, level, detail) =>
      record(level, seconds, `etcdserver: request timed out: ${detail}`);
    const { findings } = reportOf(
      log(timedOut(900, 'E', 'a'), timedOut(0, 'W', 'b'), timedOut(1800, 'E', 'c')),
    );
    expect(findings.map(({ message }) => message.at(-1)).sort()).toEqual(['a', 'b', 'c']);
  });

  test('a run that follows at once still quotes its own record', () => {
    const rows = [...modelOf(log(start(0), refused(2, 1111), start(3), refused(5, 2222))).tableOf(symptoms)];
    expect(rows.map(({ fact }) => fact.quotation)).toEqual([
      'dial 192.0.2.1:1111 failed',
      'dial 192.0.2.1:2222 failed',
    ]);
  });
});

test('an append scans only the record that it can change', () => {
  const seen = [];
  const growing = new Log([{ extract: ({ ordinal }) => void seen.push(ordinal) }]);
  growing.write(log(SAMPLE.trimEnd(), info(0, 'tick')));
  const last = growing.model().records.length - 1;
  seen.length = 0;
  growing.write(log('  and more', info(1, 'tock')));
  const { line, endLine } = growing.model().records.at(last);
  expect([seen, endLine - line]).toEqual([[last, last + 1], 1]);
});

describe('streams share nothing', () => {
  const section = (name, ...lines) => [`==> ${name} <==`, lines];

  test('each section has its own year', () => {
    const older = log(slowGet(5, 900)).replace('2025', '2023');
    expect(reportOf(log(section('a', slowGet(5, 900)), section('b', info(0, 'x'), older)))).toMatchObject({
      start: '2023-03-14 09:00:00.000',
      runs: [{ start: '2025-03-14 09:00:05.000' }, { start: '2023-03-14 09:00:00.000' }],
    });
  });

  test('a second API server has its own API groups', () => {
    const server = (name) => section(name, start(0), group(30, 'wire.io'));
    const { phases } = modelOf(log(server('a'), server('b')));
    expect(phases.flatMap(({ groups }) => groups.map(({ name }) => name))).toEqual(['wire.io', 'wire.io']);
  });

  test("a webhook's incident knows nothing of another API server's Services and failures", () => {
    const { findings } = reportOf(
      log(section('a', service(0, 'acme/hook'), failedClosed(1)), section('b', failedClosed(2000))),
    );
    expect(findings.map(({ message }) => message.split('refused. ').at(-1))).toEqual([
      'It first failed 1.0 s after its Service acme/hook was created. The log ends here.',
      'Its Service is acme/hook. The log ends here.',
    ]);
  });

  test('a line without a header takes no time from an earlier section', () => {
    const { findings } = reportOf(log(section('a', info(0, 'x')), section('b', 'Error: unknown flag: --x')));
    expect(findings).toMatchObject([{ rule: 'bad-flag', start: null }]);
  });

  test('sections in descending order are not a log that is newest first', () => {
    const sections = times(8, (index) => section(`pod-${index}`, info(100 - 10 * index, 'x')));
    expect(modelOf(log(sections)).phases).toHaveLength(8);
  });
});
