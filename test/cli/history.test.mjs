import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { jobRun } from '../support/jobs.mjs';
import { failedOpen, fixture, log, record, ROOT } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-history-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args) =>
  spawnSync(process.execPath, [EXECUTABLE, ...args], { cwd: folder, encoding: 'utf8' });
const historyOf = (...paths) => JSON.parse(run('history', ...paths, '--format', 'json').stdout);
const withoutNames = ({ runs, ...rest }) => ({ ...rest, runs: runs.map((one) => ({ ...one, name: '' })) });
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

const NO_ROUTE = 'fatal: [node]: FAILED! => {"msg": "no route to https://bob:hunter2@charts.example/<b>"}';
writeFolder(
  join(folder, 'monday'),
  jobRun({ mesh: 8, db: 8, shop: 8 }, { day: 10, apiServer: failedOpen(40) }),
);
writeFolder(join(folder, 'tuesday'), jobRun({ mesh: 8, db: 2 }, { day: 11, result: NO_ROUTE }));
writeFolder(join(folder, 'friday'), jobRun({ mesh: 8, db: 60, shop: 8 }, { day: 14 }));
const WEEK = ['friday', 'monday', 'tuesday'];
const saved = WEEK.map((name) => file(`${name}.json`, run('report', name, '--format', 'json').stdout));

test('the text answers first, and fits a screen', () => {
  const { stdout, status } = run('history', ...WEEK);
  expect(status).toBe(0);
  expect(stdout.split('\n').slice(0, 2)).toEqual([
    '1 of 3 runs failed, with 1 cause.',
    'Getting slower: db (from 8.0 s to 1 min).',
  ]);
  expect(stdout).toMatch(/^ {2}·✗· +1 of 3 /m);
  expect(stdout.split('\n').length).toBeLessThan(30);
});

test('the JSON has runs in the order of time, and no length for an install that a run ends in', () => {
  const { runs, findings, installs } = historyOf(...WEEK);
  expect(runs.map(({ name, cause }) => [name, cause])).toEqual([
    ['monday', null],
    ['tuesday', findings[0].key],
    ['friday', null],
  ]);
  expect(findings[1]).toMatchObject({
    key: 'webhook-failed-open/policy.acme.test',
    runs: [0],
    notReached: [1],
  });
  expect(installs[0]).toMatchObject({ name: 'db', durationsMs: [8000, null, 60_000], medianMs: 34_000 });
});

test('saved reports give the same answer as their runs', () =>
  expect(withoutNames(historyOf(...saved))).toEqual(withoutNames(historyOf(...WEEK))));

test("a report of the first release is read, and has its run's findings", () => {
  const old = historyOf(file('old.json', fixture('reports/version-1.json')));
  const now = historyOf(join(ROOT, 'samples/kube-apiserver.log'));
  expect(old.runs[0]).toMatchObject({
    start: now.runs[0].start,
    stalls: now.runs[0].stalls,
    state: 'problems',
  });
  expect(old.installs).toEqual(now.installs);
  expect(old.findings[0].key).toBe(now.findings[0].key);
});

test.each(['text', 'markdown', 'json', 'html'])(
  '%s holds no credential and no markup from a log',
  (format) => {
    const { stdout } = run('history', ...WEEK, '--format', format);
    expect(stdout).toContain('tuesday');
    expect(stdout).not.toContain('hunter2');
    if (format === 'markdown' || format === 'html') expect(stdout).not.toMatch(/(?<!\\)<b>/);
  },
);

test('a long title wraps at 110 columns, and has one row in Markdown', () => {
  const result = `fatal: [node]: FAILED! => {"msg": "${'the mirror has no such chart, '.repeat(3)}sadly"}`;
  writeFolder(join(folder, 'wordy'), jobRun({ mesh: 8, db: 2 }, { day: 12, result }));
  const lines = run('history', ...WEEK, 'wordy').stdout.split('\n');
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(110);
  expect(run('history', 'wordy', '--format', 'markdown').stdout).toMatch(
    /^\| ✗ .*\(failed 1 run; in wordy\) \|$/m,
  );
});

test('many causes with long titles fit 40 lines', () => {
  const paths = [...'abcdefgh'].map((letter, index) =>
    file(`${letter}.log`, log(record('F', index, `${letter}ledger ${'has no such table, '.repeat(5)}sadly`))),
  );
  const { stdout } = run('history', ...paths, ...WEEK);
  expect(stdout).toMatch(/[3-7] lesser findings not shown/);
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(40);
});

test.each(['text', 'markdown', 'json', 'html'])('%s names no host with --redact', (format) => {
  const { stdout } = run('history', ...WEEK, '--format', format, '--redact');
  expect(stdout).toMatch(/Webhook host-\d\.example failed open/);
  expect(stdout).not.toMatch(/policy\.acme|charts\.example/);
});

test('a report has the cause of its run, though good runs put another first', () => {
  const fatal = (words) => log(record('F', 1, words));
  writeFolder(join(folder, 'both'), { 'a.log': fatal('ledger is locked'), 'b.log': fatal('disk is gone') });
  const { cause } = historyOf('both').runs[0];
  const known = file(
    'known.log',
    log(record('F', 9, cause.includes('ledger') ? 'ledger is locked' : 'disk is gone')),
  );
  const { stdout } = run('report', 'both', '--baseline', known, '--format', 'json');
  expect(JSON.parse(stdout).findings[0].key).not.toBe(cause);
  expect(historyOf(file('compared.json', stdout)).runs[0].cause).toBe(cause);
});

describe('bad input', () => {
  test('what cannot be used is named and left out', () => {
    const report = run('report', 'monday', '--format', 'json').stdout;
    const bad = [
      'nowhere',
      file('notes.txt', 'Buy milk.\n'),
      file('later.json', '{"schemaVersion": 2}'),
      file('cut.json', report.slice(0, 900)),
      file('edited.json', report.replace('"stalls": [', '"stalls": [7')),
    ];
    const { runs, notices } = historyOf(...bad, 'friday');
    expect(runs).toHaveLength(1);
    expect(notices).toEqual(bad.map((name) => expect.stringMatching(`^Left out: .*${name}`)));
    expect(notices[2]).toContain('from a later kube-klog');
  });

  test('a saved baseline or a report in words is called what it is', () => {
    run('baseline', 'monday', '--output', 'good.json');
    run('report', 'monday', '--output', 'monday.md');
    expect(historyOf('good.json', 'monday.md', 'friday').notices).toEqual([
      expect.stringContaining('good.json is a saved baseline'),
      expect.stringContaining('monday.md is a report of kube-klog'),
    ]);
  });

  test('a folder of runs is one run, and the user is told so', () => {
    expect(run('history', 'monday').stderr).toContain('FOLDER/*');
    expect(run('history', ...WEEK).stderr).toBe('');
  });

  test('a run counts once, however it is given', () => {
    const { runs, notices } = historyOf('monday.json', 'monday', './monday/');
    expect(runs.map(({ name }) => name)).toEqual(['monday']);
    expect(notices).toEqual(['Given twice, and counted once: monday.']);
  });

  test('with no usable run the status is 2', () =>
    expect(run('history', 'nowhere')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('nowhere'),
    }));
});
