import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { error, info, log, ROOT, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';

const DEPLOYMENT = join(ROOT, 'samples/failed-deployment.tar.gz');
const POD = 'certsmith-webhook-56bc77f7dd-nxdvt';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-show-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args) =>
  spawnSync(process.execPath, [EXECUTABLE, ...args], { cwd: folder, encoding: 'utf8' });

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

describe('show', () => {
  test('a finding, by its id or its key, has its records, its state and what to do', () => {
    const { stdout } = run('show', DEPLOYMENT, 'F1');
    expect(stdout.match(/^[A-Z][\w ]+$/gm)).toEqual([
      'What it means',
      'Why we think so',
      'What follows from it',
      'Records',
      'State',
      'Events',
      'What to do about F1',
      'If the cluster is gone',
    ]);
    expect(stdout).toMatch(/ {3}13 │ I.*\n {2}> 14 │ E.*PullImage/);
    expect(stdout).toMatch(new RegExp(`pod/${POD} +0/1 +ImagePullBackOff`));
    expect(run('show', DEPLOYMENT, 'image-pull-failed/registry.example/certsmith:2').stdout).toBe(stdout);
  });

  test('an object has its findings, and the next step of their cause', () => {
    const { stdout } = run('show', DEPLOYMENT, `po/${POD}`);
    expect(stdout).toMatch(
      new RegExp(`^Pod certsmith/${POD} is unwell.\n\nFindings\n {2}F1 [^]*What to do about F1`),
    );
  });

  test("no Secret, variable or credential is printed, and no terminal's escape", () => {
    const object = (kind, name, fields) => ({
      apiVersion: 'v1',
      kind,
      metadata: { namespace: 'shop', name },
      ...fields,
    });
    const containers = [{ name: 'web', image: 'web:1', env: [{ name: 'MODE', value: 'hidden-value' }] }];
    const items = [
      object('Secret', 'keys', { data: { key: 'hidden-secret' } }),
      object('Pod', 'web-0', { spec: { containers }, status: { phase: 'Pending' } }),
      object('ConfigMap', 'settings', { data: { mode: 'hidden-setting' } }),
    ];
    const dump = log(
      JSON.stringify({ kind: 'List', items }, null, 2),
      '==== START logs for container web of pod shop/web-0 ====',
      info(0, 'title \x1b]0;owned\x07 with postgres://app:hidden-password@db/shop'),
      [1, 9].map((at) => error(at, 'cannot go on')),
      '==== END logs for container web of pod shop/web-0 ====',
      JSON.stringify(items[0], null, 2),
    );
    const path = file('dump.txt', dump);
    const pages = ['F1', 'pod/shop/web-0', 'configmap/shop/settings'].map((what) =>
      run('show', path, what, '--context', '99'),
    );
    expect(pages.map(({ status }) => status)).toEqual([0, 0, 0]);
    const text = pages.map(({ stdout }) => stdout).join('');
    expect(text).toContain('postgres://app:');
    expect(text).not.toContain('hidden');
    expect(text).not.toContain('\x1b');
  });
});

describe('objects', () => {
  test('--unwell lists what is not ready, with its findings', () => {
    expect(run('objects', DEPLOYMENT, '--unwell').stdout.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^NAMESPACE +NAME +READY +STATUS +RESTARTS +AGE +NODE +FINDINGS$/),
      expect.stringMatching(
        new RegExp(`^certsmith +pod/${POD} +0/1 +ImagePullBackOff +0 +46s +cp-1 +F1,F2$`),
      ),
    ]);
  });

  test('a kind and a namespace narrow the list', () => {
    const { objects } = JSON.parse(
      run('objects', DEPLOYMENT, '--kind', 'po', '-n', 'certsmith', '--format', 'json').stdout,
    );
    expect(objects).toMatchObject([
      { kind: 'Pod', name: POD, health: 'unwell', path: 'cluster/certsmith/pods.json' },
    ]);
  });
});

describe('filter', () => {
  const lines = times(12, (second) =>
    (second % 4 === 2 ? error : info)(second, second % 4 === 2 ? 'failed' : 'step'),
  );

  test('--finding, --context, --limit and --cite work as in grep', () => {
    const path = file('a.log', log(lines));
    const { stdout, stderr } = run(
      'filter',
      path,
      '--finding',
      'F1',
      '--context',
      '1',
      '--limit',
      '2',
      '--cite',
    );
    expect(stdout.match(/^\S+/gm)).toEqual([
      'a.log-2-',
      'a.log:3:',
      'a.log-4-',
      'a.log-6-',
      'a.log:7:',
      'a.log-8-',
    ]);
    expect(stderr).toContain('2 of 3 records');
  });

  test('--limit leaves the records of one log as they are', () => {
    expect(run('filter', file('b.log', log(lines)), '--limit', '2').stdout).toBe(log(lines.slice(0, 2)));
  });
});

test.each([
  [['show', 'F99'], /has F1 to F\d+/],
  [['filter', '--finding', 'image-pull-failed/registry.example/certsmith:3'], /certsmith:2 \(F1\)/],
  [['show', 'pod/certsmith-webhok'], `Did you mean Pod/certsmith/${POD}?`],
  [['filter', '--about', `${POD}x`], `Did you mean Pod/certsmith/${POD}?`],
  [['objects', '--kind', 'deploymnt'], 'Did you mean Deployment?'],
  [['objects', '--namespace', 'kube-sytem'], 'Did you mean kube-system?'],
])('%j gets the nearest valid names, and status 2', ([command, ...rest], message) => {
  const { status, stdout, stderr } = run(command, DEPLOYMENT, ...rest);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});
