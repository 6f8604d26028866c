import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { log, record } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { commandsIn } from '../support/runner.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';

const root = mkdtempSync(join(tmpdir(), 'kube-klog-files-'));
afterAll(() => rmSync(root, { recursive: true }));

const FILES = ['report.txt', 'report.md', 'report.json', 'report.html', 'report.xml'];
const ALL_OUTPUTS = FILES.flatMap((name) => ['--output', name]);

const folderOf = (files) => writeFolder(mkdtempSync(join(root, 'f')), files);
const read = (...path) => readFileSync(join(...path), 'utf8');
const run = (cwd, ...args) => spawnSync(process.execPath, [EXECUTABLE, ...args], { cwd, encoding: 'utf8' });

describe('--output', () => {
  test('writes every format and prints the answer, though the gate fails', () => {
    const job = folderOf(FAILED);
    const { status, stdout } = run(job, 'report', '.', '--fail-on', 'error', ...ALL_OUTPUTS);
    expect([status, stdout]).toEqual([1, read(job, 'report.txt')]);
    for (const name of FILES) expect(read(job, name)).toContain('registry.test/hook:2');
    expect(read(job, 'report.xml')).toContain('failures="1"');
  });

  test.each([
    ['failed', FAILED],
    ['healthy', HEALTHY],
  ])('replaces the reports of a %s run, and does not take them for its logs', (_, files) => {
    const job = folderOf(files);
    run(job, 'report', '.', ...ALL_OUTPUTS);
    const { logs, findings } = JSON.parse(read(job, 'report.json'));
    expect(run(job, 'report', '.', ...ALL_OUTPUTS).status).toBe(0);
    expect(JSON.parse(read(job, 'report.json'))).toMatchObject({ logs, findings });
  });

  const mine = {
    'logs/api.txt': FAILED['kube-apiserver.log'],
    'logs/empty.txt': '',
    'notes.txt': 'Failing: the coffee machine.\n',
    'README.md': '# Shop\n',
    'badge.json': '{ "schemaVersion": 1, "label": "build" }',
    'index.html': '<!doctype html><title>Shop</title>',
    'junit.xml': '<?xml version="1.0"?>\n<testsuites name="pytest"/>',
  };
  const job = folderOf(mine);
  symlinkSync('logs/api.txt', join(job, 'link.txt'));
  linkSync(join(job, 'logs/api.txt'), join(job, 'same.txt'));

  test.each([
    ['logs/api.txt', 'link.txt', 'is an input'],
    ['logs/api.txt', 'same.txt', 'is an input'],
    ['logs', 'logs/empty.txt', 'is an input'],
    ['logs', 'logs/api.txt', 'is not a report'],
    ...Object.keys(mine)
      .slice(2)
      .map((name) => ['logs', name, 'is not a report']),
    ['logs', 'nowhere/a.md', 'its folder does not exist'],
    ['logs', 'a.pdf', '.txt, .md, .json, .html or .xml'],
  ])('for %s refuses %s, and writes no other file either', (input, output, reason) => {
    expect(run(job, 'report', input, '--output', 'first.md', '--output', output)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(reason),
    });
    expect(readdirSync(job)).not.toContain('first.md');
    for (const [name, text] of Object.entries(mine)) expect(read(job, name)).toBe(text);
  });

  test.skipIf(process.platform === 'win32')('writes through a link, and keeps a private file private', () => {
    const own = folderOf({ 'private.md': '' });
    chmodSync(join(own, 'private.md'), 0o600);
    symlinkSync('private.md', join(own, 'latest.md'));
    run(own, 'report', join(job, 'logs'), '--output', 'latest.md');
    expect(read(own, 'private.md')).toMatch(/^## Log report/);
    expect(statSync(join(own, 'private.md')).mode & 0o777).toBe(0o600);
  });

  test.skipIf(process.platform === 'win32')('leaves the earlier report if the new one does not fit', () => {
    const earlier = '<!doctype html><title>kube-klog report</title>';
    const full = folderOf({ ...FAILED, 'out/report.html': earlier });
    const command = [process.execPath, EXECUTABLE, 'report', '.', '--output', 'out/report.html'];
    const { status } = spawnSync('sh', ['-c', `trap '' XFSZ; ulimit -f 8; "$@"`, 'sh', ...command], {
      cwd: full,
    });
    expect([status, readdirSync(join(full, 'out'))]).toEqual([2, ['report.html']]);
    expect(read(full, 'out/report.html')).toBe(earlier);
  });
});

describe("a log's text is no workflow command", () => {
  const job = folderOf({
    'app.log': log(
      record('F', 1, '::add-mask::planted ##[add-mask]planted'),
      '::add-mask::planted',
      '  ::stop-commands::planted',
    ),
    '##[add-mask]planted.log.gz': '\0\x01',
  });

  test.each([
    ...['text', 'markdown', 'json', 'html', 'junit'].map((format) => `report . --all --format ${format}`),
    'filter .',
    'filter app.log',
    'stats . --by template',
    'stats . --by template --format csv',
  ])('in %s', (command) => {
    const { stdout, stderr } = run(job, ...command.split(' '));
    expect(stdout).toContain('planted');
    expect(commandsIn(stdout + stderr)).toEqual([]);
  });

  test('beside the annotations', () => {
    const { stdout } = run(job, 'report', '.', '--format', 'github');
    expect(stdout).not.toContain('##[');
    expect(commandsIn(stdout).map(({ name }) => name)).toEqual(['error', 'error']);
  });
});
