import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { deployment, USUAL } from '../support/deployments.mjs';
import { error, failedClosed, failedOpen, fixture, info } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-baseline-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args) =>
  spawnSync(process.execPath, [EXECUTABLE, ...args], { cwd: folder, encoding: 'utf8' });
const reportOn = (...args) => JSON.parse(run('report', ...args, '--format', 'json').stdout);
const gate = (...args) => run('report', ...args, '--fail-on', 'error').status;

function file(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

const GOOD = deployment(USUAL, failedOpen(20));
const good = file('good.log', GOOD);
const bad = file('bad.log', deployment({ ...USUAL, ledger: 44 }, failedOpen(21), failedClosed(30)));
const badAgain = file(
  'bad-again.log',
  deployment({ ...USUAL, ledger: 44 }, failedOpen(22), failedClosed(31)),
);
const VERSION_1 = fixture('baselines/version-1.json');

describe('report --baseline', () => {
  test('the gate counts only what is new or worse', () =>
    expect([gate(bad), gate(bad, '--baseline', good), gate(bad, '--baseline', badAgain)]).toEqual([1, 1, 0]));

  test.each([
    ['as it was written', VERSION_1],
    ['in UTF-16 with CRLF', Buffer.from(`\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['in gzip', gzipSync(VERSION_1)],
  ])('a baseline of version 1 opens %s', (_, content) => {
    const { findings, comparison } = reportOn(bad, '--baseline', file('saved', content));
    expect(findings.map(({ change }) => change)).toEqual(['new', 'known']);
    expect(comparison.phases.filter(({ change }) => change === 'slower')).toMatchObject([
      { name: 'ledger', durationMs: 44_000, usualMs: 8000 },
    ]);
    expect(comparison.newMessages).toMatchObject([{ level: 'warning', count: 1, path: 'bad.log' }]);
  });

  test.each([
    [VERSION_1.slice(0, 200), /damaged baseline: it is cut off/],
    [VERSION_1.replace('"runs": 1', '"runs": "1"'), /damaged baseline: "runs" is missing or wrong/],
    [VERSION_1.replace('"version": 1', '"version": 3'), /version 3, from a later kube-klog/],
    ['', /is empty/],
  ])('a baseline that cannot be used is refused (%#)', (content, reason) =>
    expect(run('report', good, '--baseline', file('wrong.json', content))).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(reason),
    }),
  );

  test("a copy's messages count once", () => {
    const text = deployment(USUAL, error(20, 'Shard 3 is stuck'));
    file('copies/a.log', text);
    file('copies/b.log', text.slice(0, text.trimEnd().lastIndexOf('\n') + 1));
    expect(reportOn('copies', '--baseline', good).comparison.newMessages).toMatchObject([{ count: 1 }]);
  });
});

describe('baseline', () => {
  test('a saved one gives the report that its runs give, and can take in another run', () => {
    const other = file('other.log', deployment({ ...USUAL, certs: 12 }));
    run('baseline', good, '--output', 'both.json');
    expect(run('baseline', 'both.json', other, '--output', 'both.json').stdout).toMatch(/^Saved 2 good runs/);
    expect(reportOn(bad, '--baseline', 'both.json')).toEqual(
      reportOn(bad, '--baseline', other, '--baseline', good),
    );
  });

  test('it replaces an empty file, but nothing that somebody wrote', () => {
    const save = (content) => run('baseline', good, '--output', file('notes.md', content));
    expect(save('').status).toBe(0);
    expect(save('{ "mine": true }')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not overwritten/),
    });
    expect(readFileSync(join(folder, 'notes.md'), 'utf8')).toBe('{ "mine": true }');
  });

  test('an input is never overwritten', () => {
    const inside = file('run/api.log', GOOD);
    symlinkSync(good, join(folder, 'link'));
    for (const [input, output] of [
      [good, good],
      [good, 'link'],
      ['run', inside],
    ]) {
      expect(run('baseline', input, '--output', output).status).toBe(2);
      expect(readFileSync(join(folder, output), 'utf8')).toBe(GOOD);
    }
  });
});

describe("a team's configuration", () => {
  test('names the baseline, which --no-baseline turns off', () => {
    const config = file('with-baseline.json', JSON.stringify({ baseline: badAgain }));
    expect([gate(bad, '--config', config), gate(bad, '--config', config, '--no-baseline')]).toEqual([0, 1]);
  });

  test('ignores a finding, with its reason', () => {
    const config = file(
      'ignores.json',
      JSON.stringify({ ignore: [{ rule: 'webhook-failed-closed', reason: 'A race' }] }),
    );
    const path = file('team/api.log', deployment(USUAL, failedClosed(20)));
    expect(reportOn(path, '--config', config)).toMatchObject({
      findings: [],
      ignored: [{ rule: 'webhook-failed-closed', reason: 'A race' }],
    });
    expect(gate(path, '--config', config)).toBe(0);
  });

  test('its own rules apply to the good runs too', () => {
    const rule = {
      id: 'locked',
      contains: 'is locked',
      severity: 'error',
      meaning: 'Locked.',
      nextStep: 'Unlock it.',
    };
    const config = file('own.json', JSON.stringify({ ownRules: [rule] }));
    const path = file('locked.log', deployment(USUAL, info(20, 'The ledger is locked')));
    const alike = file('locked-too.log', deployment(USUAL, info(21, 'The ledger is locked')));
    expect([good, alike].map((one) => gate(path, '--config', config, '--baseline', one))).toEqual([1, 0]);
  });
});

describe.each(['text', 'markdown', 'json', 'html'])('a report as %s', (format) => {
  const path = file(
    'secret.log',
    deployment(USUAL, error(41, 'Cannot reach https://app:hunter_two@10.1.2.3/db')),
  );
  const print = (...flags) => run('report', path, '--baseline', good, '--format', format, ...flags).stdout;

  test('masks credentials, and with --redact addresses too', () => {
    const [plain, redacted] = [print(), print('--redact')];
    expect(plain).toContain('10.1.2.3');
    expect(plain).not.toContain('hunter');
    expect(redacted).toContain('Cannot reach');
    expect(redacted).not.toMatch(/hunter|10\.1\.2\.3/);
  });
});
