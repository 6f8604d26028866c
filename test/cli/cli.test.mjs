import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { flatten, WRAPPERS } from '../support/forms.mjs';
import {
  error,
  failedClosed,
  failedOpen,
  fixture,
  info,
  log,
  newCluster,
  SAMPLE,
  SAMPLE_PATH,
  service,
  slowGet,
  slowUpdate,
  times,
  warning,
} from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (args, input, env) =>
  spawnSync(process.execPath, [EXECUTABLE, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, ...env },
  });
const reportOn = (input, env) => JSON.parse(run(['report', '-', '--format', 'json'], input, env).stdout);

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe('report', () => {
  test('JSON has the fields that are promised', () => {
    const place = { line: expect.any(Number), column: 1 };
    const report = reportOn(SAMPLE);
    expect(report).toMatchObject({
      schemaVersion: 1,
      omitted: { findings: 0, phases: 0 },
      records: { info: 333, warning: 159, error: 89, fatal: 0 },
      start: '2026-12-25 08:47:49.589',
      durationMs: expect.any(Number),
    });
    expect(report.runs[0]).toMatchObject({ line: 1, component: 'kube-apiserver', version: 'v1.30.3' });
    expect(report.phases[3]).toMatchObject({
      kind: 'install',
      name: 'certsmith',
      ...place,
      services: ['certsmith/certsmith', 'certsmith/certsmith-webhook'],
      apiGroups: ['certsmith.example.io'],
    });
    expect(report.traces.slowest[0]).toMatchObject({ name: 'Get', totalMs: 2996.805, ...place });
    expect(report.stalls[0]).toMatchObject({ start: '2026-12-25 08:48:44.140', traces: 9, ...place });
    const path = '-';
    expect(report.findings[0]).toMatchObject({
      key: 'conversion-webhook-failed/Ledger',
      rule: 'conversion-webhook-failed',
      severity: 'error',
      records: 53,
      errorRecords: 53,
      subjects: [{ kind: 'Kind', namespace: null, name: 'Ledger' }],
      ongoing: null,
      causedBy: null,
      evidence: [{ path, line: 237, column: 1 }, { path }],
      path,
      ...place,
    });
    expect(report.logs).toMatchObject([
      { path, component: 'kube-apiserver', format: 'klog', records: report.records },
    ]);
  });

  test('an exit before any record is reported, and text with no error is refused', () => {
    expect(run(['report', '-'], 'Error: unknown flag: --x\n').stdout).toMatch(
      /^Failing: .*unknown flag: --x/,
    );
    expect(run(['report', '-'], 'Take two eggs.\n').status).toBe(2);
  });

  test("the machine's zone and locale change nothing", () => {
    const json = fixture('apiserver-1.24-short-json.log');
    expect(reportOn(json, { TZ: 'Asia/Kathmandu', LC_ALL: 'de_DE.UTF-8' })).toEqual(
      reportOn(json, { TZ: 'UTC' }),
    );
  });

  test('gzip is known by its content, and a truncated one is read as far as it goes', () => {
    const compressed = gzipSync(Buffer.from(`\ufeff${SAMPLE}`, 'utf16le'));
    expect(reportOn(compressed)).toEqual(reportOn(SAMPLE));
    const { status, stdout, stderr } = run([
      'report',
      file('cut.log', compressed.subarray(0, compressed.length >> 1)),
      '--format',
      'json',
    ]);
    expect([status, stderr]).toEqual([0, expect.stringContaining('cut off')]);
    expect(JSON.parse(stdout).records.info).toBeGreaterThan(100);
  });

  test.each(['text', 'markdown', 'json'])('%s says what was not understood', (format) => {
    const damaged = log(info(0, '"a"'), slowUpdate(1, 900).slice(1));
    expect(run(['report', '-', '--format', format], damaged).stdout).toContain('3 of 4 lines (lines 2 to 4)');
  });

  test('a gzip file with garbage after it is read whole', () => {
    expect(reportOn(Buffer.concat([gzipSync(SAMPLE), Buffer.from('garbage')])).records).toEqual(
      reportOn(SAMPLE).records,
    );
  });

  test.each([
    ['error', 0],
    ['warning', 1],
  ])('--fail-on %s exits %i on a skipped webhook', (severity, status) => {
    expect(run(['report', '-', '--fail-on', severity], log(failedOpen(0))).status).toBe(status);
  });

  test.each([
    [['report'], 'm: \ufffd]0;title\ufffd \ufffd31m <b>[x](y)'],
    [['report', '--format', 'markdown'], 'm: \ufffd\\]0;title\ufffd \ufffd31m \\<b\\>\\[x\\](y)'],
    [['filter'], '] raw \ufffd\ufffd \ufffd\ufffd end'],
  ])('%j shows control characters harmlessly, and keeps markup as text', (command, shown) => {
    const hostile = log(
      error(0, String.raw`"m" err="\x1b]0;title\a \u009b31m <b>[x](y)"`),
      error(1, 'raw \x07\x08 \u009d\u202e end', 'b.go:1'),
    );
    const { stdout } = run([...command, '-'], hostile);
    expect(stdout).toContain(shown);
    expect(stdout.match(/[\p{Cc}\u202e]/gu).filter((character) => character !== '\n')).toEqual([]);
  });

  test('a closed pipe is quiet', () => {
    const { stderr, stdout } = spawnSync(
      'sh',
      ['-c', '"$0" "$1" filter - | head -c 5', process.execPath, EXECUTABLE],
      { input: SAMPLE.repeat(20), encoding: 'utf8' },
    );
    expect([stdout, stderr]).toEqual(['I1225', '']);
  });
});

describe('filter', () => {
  const lines = {
    routine: warning(3, 'Skipping API a/v1 because it has no resources.'),
    ink: service(10, 'a/ink'),
    slow: slowUpdate(20, 3500),
    failure: error(30, 'Disk "a" is FULL', 'gc_controller.go:7'),
    pen: service(70, 'b/pen'),
    quick: slowGet(80, 600),
  };
  const text = log(newCluster(), Object.values(lines));

  test.each([
    [
      ['--level', 'warning'],
      ['routine', 'failure'],
    ],
    [['--level', 'warning', '--hide-routine'], ['failure']],
    [
      ['--phase', 'ink'],
      ['ink', 'slow', 'failure'],
    ],
    [
      ['--since', '09:00:20', '--until', '2025-03-14 09:01:10'],
      ['slow', 'failure', 'pen'],
    ],
    [['--since', '09:00', '--until', '09:00', '--hide-routine', '--level', 'error'], ['failure']],
    [['--until', '03:00'], []],
    [['--source', 'gc_controller.go'], ['failure']],
    [['--source', 'controller.go'], []],
    [['--contains', 'is full'], ['failure']],
    [['--contains', 'Txn call'], ['slow']],
    [['--slower-than', '3s'], ['slow']],
    [['--phase', 'pen', '--slower-than', '500ms'], ['quick']],
  ])('%j keeps whole records', (flags, kept) => {
    const { status, stdout } = run(['filter', '-', ...flags], WRAPPERS.CRI(text));
    expect([status, stdout]).toEqual([0, kept.map((name) => log(lines[name])).join('')]);
  });

  test('a refused request counts as an error, though it is logged as a warning', () => {
    const refused = failedClosed(1);
    expect(run(['filter', '-', '--level', 'error'], log(lines.routine, refused)).stdout).toBe(log(refused));
  });

  test.each(['tput', 'words before the first line', 'NULs from a crash', 'filter-log-events'])(
    'a log with %s comes out clean',
    (form) => expect(run(['filter', '-'], WRAPPERS[form](text)).stdout).toBe(text),
  );

  test('on a live pipe the latest record is printed, and then only what is added to it', async () => {
    const child = spawn(process.execPath, [EXECUTABLE, 'filter', '-']);
    let printed = '';
    child.stdout.on('data', (chunk) => (printed += chunk));
    const [first, ...rows] = slowUpdate(1, 900);
    let sent = '';
    for (const more of [log(info(0, 'a'), first), log(rows), log(error(2, 'b'))]) {
      child.stdin.write(more);
      sent += more;
      while (printed.length < sent.length) await once(child.stdout, 'data');
      expect(printed).toBe(sent);
    }
    child.stdin.end();
    await once(child, 'close');
    expect(printed).toBe(sent);
  });

  test('with no condition a clean log comes out as it went in', () => {
    expect(run(['filter', SAMPLE_PATH]).stdout).toBe(SAMPLE);
  });

  test("a JSON log's warnings come out as warnings, so its findings survive", () => {
    const json = fixture('apiserver-1.24-short-json.log');
    expect(reportOn(run(['filter', '-', '--level', 'warning'], json).stdout).webhooks).toEqual(
      reportOn(json).webhooks,
    );
  });
});

describe('bad input gets one sentence and status 2', () => {
  const huge = () => {
    const path = file('huge.log', '');
    truncateSync(path, 17 * 2 ** 30);
    return path;
  };

  describe.each(['report', 'filter'])('%s', (command) => {
    test.each([
      ['does not exist', () => join(folder, 'missing.log')],
      ['is empty', () => file('empty.log', '')],
      ['is a binary file', () => file('a.bin', Buffer.from([0x7f, 69, 76, 70, 0, 0, 1, 2]))],
      ['is a zip archive', () => file('a.zip', 'PK\x03\x04abc')],
      ['is not a klog log', () => file('notes.txt', 'Dear diary\n')],
      ['limit of 16 GiB', huge],
    ])('%s', (reason, path) => {
      expect(run([command, path()])).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(new RegExp(`^kube-klog: .*${reason}.*\\.\\n$`)),
      });
    });
  });

  test('too many streams', () => {
    const pods = Array.from({ length: 50_001 }, (_, index) => `[pod/web-${index}/web] ${info(0, 'x')}`);
    expect(run(['report', '-'], log(pods))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('limit of 50,000 streams'),
    });
  });

  test.each([
    [['report', '--format', 'xml'], 'text, json, markdown'],
    [['report', '--fail-in', 'error'], 'Did you mean --fail-on'],
    [['filter', '--slower-than', '3'], 'such as 500ms'],
    [['filter', '--contains', 'a', '--contains', 'b'], 'give it once'],
    [['filter', '--since', '2026-02-31 09:00'], 'write 15:44'],
    [['filter', '--since', 'noon'], 'write 15:44'],
    [['filter', '--since', '08:50', '--until', '08:49'], 'swap the two'],
    [['filter', '--phase', 'nope'], 'choose from start-up, bootstrap'],
  ])('%j names the mend', (args, mend) => {
    expect(run([...args, SAMPLE_PATH])).toMatchObject({ status: 2, stderr: expect.stringContaining(mend) });
  });
});

describe('awkward input is read within a small heap', () => {
  const nested = slowGet(1, 900);
  test.each([
    [
      'one huge record',
      () => log(error(0, 'x'.repeat(100e6)), info(1, 'y')),
      { records: { error: 1, info: 1 } },
    ],
    ['a huge flattened line', () => flatten(SAMPLE).repeat(500), { traces: { count: 24 * 500 } }],
    [
      'unclosed nested traces',
      () =>
        log(
          nested[0],
          times(50_000, () => nested[1].replace(/ .*/, ' ["n" 5ms (09:00:00.101)')),
        ),
      { traces: { count: 1 } },
    ],
    [
      'distinct errors',
      () => log(times(100_000, (index) => error(0, 'failed', `a${index}.go:1`))),
      { omitted: { findings: 8001 }, notices: [expect.stringContaining('90,000 records with further ones')] },
    ],
  ])('%s', (_, make, expected) => {
    const { stdout } = run(['report', file('awkward.log', make()), '--format', 'json'], undefined, {
      NODE_OPTIONS: '--max-old-space-size=96',
    });
    expect(JSON.parse(stdout)).toMatchObject(expected);
  });
});
