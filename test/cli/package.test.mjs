import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { copiesOf } from '../support/grow-log.mjs';
import { ROOT, SAMPLE, SAMPLE_PATH } from '../support/logs.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-package-'));
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
afterAll(() => rmSync(folder, { recursive: true }));

test('the .vsix holds what it needs and no source, in under 1 MB', async () => {
  const packagePath = join(folder, 'test.vsix');
  await createVSIX({
    cwd: ROOT,
    packagePath,
    dependencies: false,
    rewriteRelativeLinks: false,
    allowMissingRepository: true,
  });
  const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
  expect(files).toEqual(
    expect.arrayContaining([
      manifest.main,
      manifest.bin['kube-klog'],
      manifest.icon,
      'dist/history.js',
      'dist/overview.js',
      'samples/kube-apiserver.log',
      'samples/failed-deployment.tar.gz',
      ...manifest.contributes.jsonValidation.map(({ url }) => posix.normalize(url)),
    ]),
  );
  expect(files.filter((name) => /^(?:server|client|test|node_modules)\//.test(name))).toEqual([]);
  expect(statSync(packagePath).size).toBeLessThan(1e6);
});

/** Its output, with no node_modules beside it. */
function runAlone(...args) {
  const alone = join(folder, 'kube-klog.js');
  copyFileSync(join(ROOT, manifest.bin['kube-klog']), alone);
  return execFileSync(process.execPath, [alone, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

test('the executable runs alone', () => {
  expect(runAlone('report', SAMPLE_PATH)).toContain('Read 581 records');
});

test('its worker threads give what one thread does', () => {
  // Threads start by the size on disk, which gzip keeps small.
  const [threaded, plain] = [String, gzipSync].map((pack) => {
    const logs = [5, 8, 6].map((megabytes, pod) => [
      `pods/a_api-${pod}_c997/api/0.log`,
      pack([...copiesOf([SAMPLE], megabytes * 1e6)].join('')),
    ]);
    const bundle = writeFolder(mkdtempSync(join(folder, 'bundle')), Object.fromEntries(logs));
    return JSON.parse(runAlone('report', bundle, '--format', 'json'));
  });
  expect(threaded.logs.map(({ pod }) => pod)).toEqual(['api-0', 'api-1', 'api-2']);
  expect(threaded).toEqual(plain);
});

test('every setting and every command of the palette is in the manual', () => {
  const manual = readFileSync(join(ROOT, 'docs/features.md'), 'utf8');
  const { configuration, commands, menus } = manifest.contributes;
  const hidden = menus.commandPalette.filter(({ when }) => when === 'false').map(({ command }) => command);
  const names = [
    ...Object.keys(configuration.properties),
    ...commands.map(({ command }) => command).filter((id) => !hidden.includes(id)),
  ];
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
