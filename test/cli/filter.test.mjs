import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { tar, writeFolder } from '../support/archives.mjs';
import { failedClosed, info, log, slowGet, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const root = mkdtempSync(join(tmpdir(), 'kube-klog-filter-'));
afterAll(() => rmSync(root, { recursive: true }));

const folderOf = (files) => writeFolder(mkdtempSync(join(root, 'f')), files);
const filter = (cwd, args, input) =>
  spawnSync(process.execPath, [EXECUTABLE, 'filter', ...args], { cwd, input, encoding: 'utf8' });

const LOGS = { 'a.log': log(info(1, 'one'), info(3, 'three')), 'b.log': log(info(2, 'two')) };
const MERGED = log(
  `[file/a.log] ${info(1, 'one')}`,
  `[file/b.log] ${info(2, 'two')}`,
  `[file/a.log] ${info(3, 'three')}`,
);

test('files, a folder, an archive and a piped archive give the same merged log', async () => {
  const archive = gzipSync(await tar(LOGS));
  const folder = folderOf(LOGS);
  expect(filter(folder, ['a.log', 'b.log']).stdout).toBe(MERGED);
  expect(filter(folder, ['.']).stdout).toBe(MERGED);
  expect(filter(folderOf({ 'logs.tgz': archive }), ['logs.tgz']).stdout).toBe(MERGED);
  expect(filter(folder, ['-'], archive).stdout).toBe(MERGED);
});

test('one log has no labels, whether it is read once or twice', () => {
  const folder = folderOf({ 'a.log.gz': gzipSync(LOGS['a.log']) });
  expect(filter(folder, ['a.log.gz']).stdout).toBe(LOGS['a.log']);
  expect(filter(folder, ['a.log.gz', '--about', 'three']).stdout).toBe(log(info(3, 'three')));
});

test('a file of Events alone is printed', () => {
  const event = { kind: 'Event', involvedObject: { kind: 'Pod', name: 'web-1' }, message: 'Pulled' };
  const folder = folderOf({ 'events.json': JSON.stringify({ kind: 'List', items: [event] }) });
  expect(filter(folder, ['events.json']).stdout).toMatch(/^"Event occurred" .*message="Pulled"\n$/);
});

test("klog in a job's output is kept when the output is read twice", () => {
  const job = log(
    times(3, (second) => `2025-03-14 09:00:0${second}.000000 | host | ${info(second, 'hello')}`),
  );
  const { stdout } = filter(folderOf({ 'job-output.txt': job }), ['job-output.txt', '--since', '09:00:02']);
  expect(stdout).toBe(log(info(2, 'hello')));
});

test('--slower-than applies to traces, or with --requests to the requests that are no watch', () => {
  const request = (verb, latency) =>
    info(1, `"HTTP" verb="${verb}" URI="/api/v1/pods" latency="${latency}" userAgent="kubectl/v1" resp=200`);
  const input = log(request('LIST', '2s'), request('LIST', '2ms'), request('WATCH', '5m'), slowGet(9, 3000));
  expect(filter(root, ['-', '--slower-than', '1s'], input).stdout).toBe(log(slowGet(9, 3000)));
  expect(filter(root, ['-', '--slower-than', '1s', '--requests'], input).stdout).toBe(
    log(request('LIST', '2s')),
  );
});

test("a team's rules count for --rule and --level", () => {
  const ownRules = [
    { id: 'too-late', contains: 'three', severity: 'error', meaning: 'Late.', nextStep: 'Hurry.' },
  ];
  const folder = folderOf({ ...LOGS, '.kube-klog.json': JSON.stringify({ ownRules }) });
  const three = log(info(3, 'three'));
  expect(filter(folder, ['a.log', '--level', 'error']).stdout).toBe(three);
  expect(filter(folder, ['a.log', 'b.log', '--level', 'error']).stdout).toBe(`[file/a.log] ${three}`);
  expect(filter(folder, ['a.log', 'b.log', '--rule', 'too-late']).stdout).toBe(`[file/a.log] ${three}`);
  expect(filter(folder, ['b.log', '--rule', 'too-late'])).toMatchObject({ status: 0, stdout: '' });
});

test('a rule that is off has no records', () => {
  const rules = { 'webhook-failed-closed': 'off' };
  const folder = folderOf({ 'a.log': log(failedClosed(1)), '.kube-klog.json': JSON.stringify({ rules }) });
  expect(filter(folder, ['a.log', '--rule', 'webhook-failed-closed'])).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('turns webhook-failed-closed off'),
  });
});

test('only --redact changes records and labels', () => {
  const line = `Mar 14 09:00:00 rack7-db kubelet[1]: ${info(1, 'rack7-db calls https://bob:hunter2@10.1.2.3/')}`;
  const folder = folderOf({ ...LOGS, 'j.log': log(line) });
  expect(filter(folder, ['.']).stdout).toMatch(/node\/rack7-db.*hunter2@10\.1\.2\.3/);
  for (const path of ['.', 'j.log']) {
    const { stdout } = filter(folder, [path, '--redact']);
    expect(stdout).toContain(' calls https://');
    expect(stdout).not.toMatch(/rack7|hunter2|10\.1\.2\.3/);
  }
  expect(filter(folder, ['-', '--redact'], log(line)).stdout).toMatch(
    /calls https:(?!.*(?:hunter2|10\.1\.2\.3))/,
  );
});

test.skipIf(process.platform === 'win32')(
  'many logs need few descriptors, and a closed pipe leaves nothing behind',
  async () => {
    const logs = times(300, (id) => [`${id}.log`, log(times(20, (second) => info(second, `from ${id}`)))]);
    const cwd = folderOf({ 'logs.tar': await tar(Object.fromEntries(logs)) });
    const TMPDIR = folderOf({});
    const script = 'ulimit -n 100; "$0" "$1" filter logs.tar | head -n 1';
    const options = { cwd, env: { ...process.env, TMPDIR }, encoding: 'utf8' };
    const { stdout, stderr } = spawnSync('sh', ['-c', script, process.execPath, EXECUTABLE], options);
    expect({ stdout, stderr }).toEqual({ stdout: log(`[file/0.log] ${info(0, 'from 0')}`), stderr: '' });
    expect(readdirSync(TMPDIR)).toEqual([]);
  },
);

test("an object between a dump's logs is never printed", () => {
  const marker = (word) => `==== ${word} logs for container web of pod shop/web-0 ====`;
  const dump = log(
    'kind: PodList',
    'items: []',
    marker('START'),
    info(1, 'one'),
    marker('END'),
    'kind: Secret',
    'data:',
    '  k: c2VjcmV0',
  );
  expect(filter(folderOf({ 'dump.txt': dump }), ['dump.txt']).stdout).toBe(
    log(`[pod/web-0/web] ${info(1, 'one')}`),
  );
});
