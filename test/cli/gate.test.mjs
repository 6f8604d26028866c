// What must not let a broken run pass.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { tar, writeFolder } from '../support/archives.mjs';
import { info, log, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { FAILED, HEALTHY } from '../support/runs.mjs';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'kube-klog-gate-')));
afterAll(() => rmSync(root, { recursive: true }));

const folderOf = (files) => writeFolder(mkdtempSync(join(root, 'f')), files);
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const gate = (cwd, ...args) =>
  spawnSync(process.execPath, [EXECUTABLE, 'report', ...args, '--fail-on', 'error'], {
    cwd,
    encoding: 'utf8',
  });

describe('a run among its own good runs', async () => {
  const job = folderOf({
    ...under('runs/red', FAILED),
    ...under('runs/green', HEALTHY),
    'copy.tar.gz': gzipSync(await tar(under('logs', FAILED))),
  });
  symlinkSync('runs/red', join(job, 'latest'));

  test.each(['runs/red', 'latest', 'copy.tar.gz', 'runs', 'runs/red/kubelet.log'])(
    'as %s is no good run',
    (good) =>
      expect(gate(job, 'runs/red', '--baseline', good)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('No good run is left'),
      }),
  );

  test('is left out, and the report says so', () =>
    expect(gate(job, 'runs/red', '--baseline', 'copy.tar.gz', '--baseline', 'runs/green')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Left out of the good runs: copy.tar.gz'),
    }));
});

describe('a configuration', () => {
  const rules = { 'webhook-failed-closed': 'off', 'slow-request': 'off' };
  const files = { '.kube-klog.json': JSON.stringify({ rules }), 'api.log': FAILED['kube-apiserver.log'] };
  const job = folderOf(under('artifacts', files));

  test.each([
    ['.', 'artifacts'],
    ['.', 'artifacts/api.log'],
    ['artifacts', '.'],
    ['artifacts', '..'],
  ])('that came with the artifacts does not apply, from %s to %s', (cwd, input) =>
    expect(gate(join(job, cwd), input).status).toBe(1),
  );

  test('that is passed over is named', () =>
    expect(gate(join(job, 'artifacts'), '.').stdout).toContain('.kube-klog.json is inside the input'));

  test('of the working directory applies, and every report says what it turned off', () => {
    const cwd = folderOf(files);
    const path = join(cwd, '.kube-klog.json');
    for (const format of ['text', 'markdown', 'html'])
      expect(gate(cwd, 'api.log', '--format', format).stdout.replaceAll('\n', ' ')).toMatch(
        /turns off webhook-failed-closed \\?\(1 finding\\?\) and slow-request \\?\(0 findings/,
      );
    const { status, stdout } = gate(cwd, 'api.log', '--format', 'json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout).configuration).toEqual({
      path,
      rulesOff: [
        { rule: 'webhook-failed-closed', findings: 1 },
        { rule: 'slow-request', findings: 0 },
      ],
    });
  });
});

test('lost evidence does not pass, and the first lines say what was lost', () => {
  const whole = gzipSync(log(times(5000, (index) => info(index / 10, `Step ${index}`))));
  const job = folderOf({ 'whole.log.gz': whole, 'cut.log.gz': whole.subarray(0, whole.length / 2) });
  expect(gate(job, 'whole.log.gz').status).toBe(0);
  const { status, stdout } = gate(job, 'cut.log.gz');
  expect(status).toBe(1);
  expect(stdout.split('\n').slice(0, 3).join(' ')).toMatch(/cut\.log\.gz.*cut off/);
});
