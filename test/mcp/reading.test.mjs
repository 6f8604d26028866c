// What the server may read, and when it reads again.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { LINE, symlink, tar, writeFolder } from '../support/archives.mjs';
import { copiesOf } from '../support/grow-log.mjs';
import { error, log, SAMPLE, times } from '../support/logs.mjs';
import { EXECUTABLE } from '../support/lsp-client.mjs';
import { startMcpServer } from '../support/mcp-client.mjs';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'kube-klog-mcp-')));
const [inside, second, temporary] = ['in', 'second', 'tmp'].map((name) => join(root, name));
mkdirSync(temporary);
writeFolder(root, {
  'in-not/a.log': LINE,
  'in-not/config.json': '{}',
  'in/a.log': LINE,
  'in/out.log': symlink('../in-not/a.log'),
  'in/out': symlink('../in-not'),
  'in/alias.log': symlink('../second/b.log'),
  'in/file-link/a.log': LINE,
  'in/file-link/deep/b.log': symlink('../../../in-not/a.log'),
  'in/folder-link/more': symlink('../../in-not'),
  'in/two-links/more': symlink('../file-link'),
  'in/names-outside.json': '{ "baseline": ["../in-not/a.log"] }',
  'second/b.log': LINE,
  'second/.kube-klog.json': symlink('../in-not/config.json'),
  '.kube-klog.json': 'not for the server to read',
});
const { client, call, refusal } = await startMcpServer({
  cwd: root,
  folders: ['in', 'second'],
  env: { TMPDIR: temporary },
});
afterAll(async () => {
  await client.close();
  rmSync(root, { recursive: true });
});

describe('outside the folders', () => {
  test.each([
    { paths: ['in-not/a.log'] },
    { paths: [join(root, 'in-not/a.log')] },
    { paths: ['a.log', 'in/../in-not'] },
    { paths: ['out.log'] },
    { paths: ['out/a.log'] },
    { paths: ['file-link'] },
    { paths: ['folder-link'] },
    { paths: ['two-links'] },
    { paths: ['a.log'], baseline: ['in-not/a.log'] },
    { paths: ['a.log'], baseline: ['file-link'] },
    { paths: ['a.log'], config: 'in-not/config.json' },
    { paths: ['a.log'], config: 'names-outside.json' },
    { paths: ['second/b.log'] },
  ])('%j is refused', async (given) => {
    expect(await refusal('report', given)).toContain('leads outside');
  });

  test.each([['show', { what: 'F1' }], ['objects'], ['filter'], ['stats', { by: ['level'] }], ['history']])(
    '%s refuses it too',
    async (name, given) => {
      expect(await refusal(name, { paths: ['file-link'], ...given })).toContain('leads outside');
    },
  );

  test('a refusal does not tell whether the file exists', async () => {
    const [present, absent] = await Promise.all(
      ['a', 'z'].map((name) => refusal('report', { paths: [`in-not/${name}.log`] })),
    );
    expect(absent).toBe(present.replace('a.log', 'z.log'));
  });

  test('standard input is refused', async () => {
    expect(await refusal('report', { paths: ['-'] })).toContain('carries the protocol');
    expect(await refusal('report', { paths: ['a.log'], baseline: ['-'] })).toContain('carries the protocol');
  });

  test('a link into another of them is followed', async () => {
    writeFolder(inside, { 'linked/b.log': symlink(join(second, 'b.log')) });
    expect(await call('filter', { paths: ['linked'] })).toContain('hello');
  });

  test('a folder that does not exist stops the server at once', () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [EXECUTABLE, 'mcp', join(root, 'none')]);
    expect([status, `${stdout}`]).toEqual([2, '']);
    expect(`${stderr}`).toContain('none does not exist');
  });
});

describe('a bundle', () => {
  /** Only reading sends progress. */
  async function isRead(given) {
    let hasProgress = false;
    await call('report', given, { onprogress: () => (hasProgress = true) });
    return hasProgress;
  }

  test.each([
    ['a file in it', { 'run/deep/a.log': LINE + LINE }],
    ['its list of files', { 'run/b.log': LINE }],
    ['the configuration', { 'team.json': '{ "rules": { "probe-failed": "off" } }' }],
    ['a good run', { 'good/a.log': log(error(0, 'worse than before')) }],
  ])('is read again only when %s changes', async (_, change) => {
    const folder = writeFolder(mkdtempSync(join(inside, 'f')), {
      'run/deep/a.log': LINE,
      'good/a.log': log(error(0, 'bad')),
      'team.json': '{}',
    });
    const given = { paths: [`${folder}/run`], baseline: [`${folder}/good`], config: `${folder}/team.json` };
    expect([await isRead(given), await isRead(given)]).toEqual([true, false]);
    writeFolder(folder, change);
    expect([await isRead(given), await isRead(given)]).toEqual([true, false]);
  });

  test('that was cancelled is not kept, and holds up no other call', async () => {
    writeFolder(inside, { 'large.log': [...copiesOf([SAMPLE], 8e6)].join('') });
    const [given, stop] = [{ paths: ['large.log'] }, new AbortController()];
    const cancelled = call('report', given, { signal: stop.signal, onprogress: () => stop.abort() });
    await expect(cancelled).rejects.toThrow(/abort/i);
    expect(await isRead(given)).toBe(true);
  });

  test('keeps its temporary copies only while it is among the last four, and the server runs', async () => {
    const archive = await tar({ 'a.log': SAMPLE.repeat(3) });
    const names = times(7, (index) => `run-${index}.tar`);
    writeFolder(inside, Object.fromEntries(names.map((name) => [name, archive])));
    const answers = await Promise.all(names.map((name) => call('filter', { paths: [name], limit: 1 })));
    expect(answers.filter((answer) => answer.includes('a.log:1: '))).toHaveLength(7);
    expect(readdirSync(temporary)).toHaveLength(4);
    await client.close();
    expect(readdirSync(temporary)).toEqual([]);
  });
});
