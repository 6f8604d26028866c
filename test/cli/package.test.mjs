import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, expect, test } from 'vitest';
import { writeFolder } from '../support/archives.mjs';
import { copiesOf } from '../support/grow-log.mjs';
import { ROOT, SAMPLE } from '../support/logs.mjs';
import { packCommand } from '../support/packed-command.mjs';

const folder = mkdtempSync(join(tmpdir(), 'kube-klog-package-'));
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
afterAll(() => rmSync(folder, { recursive: true }));

test('the .vsix holds what it needs and no source, in under 2 MB', async () => {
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
      'dist/main.js',
      'dist/servers.js',
      'dist/history.js',
      'dist/overview.js',
      'samples/kube-apiserver.log',
      'samples/failed-deployment.tar.gz',
      ...manifest.contributes.jsonValidation.map(({ url }) => posix.normalize(url)),
    ]),
  );
  expect(files.filter((name) => /^(?:server|client|test|node_modules)\//.test(name))).toEqual([]);
  expect(statSync(packagePath).size).toBeLessThan(2e6);
});

/** Node tells of each thread that is started. */
const COUNT_THREADS = `data:text/javascript,process.on('worker', () => console.error('thread'))`;
let packed;

/** The command from the tarball, with no node_modules beside it. */
function runPacked(...args) {
  packed ??= packCommand(folder);
  const options = { encoding: 'utf8', maxBuffer: 1 << 28 };
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', COUNT_THREADS, packed, ...args],
    options,
  );
  return { stdout, threads: stderr.match(/^thread$/gm)?.length ?? 0 };
}

test("the packed command gives the sample's cause", () => {
  const { stdout } = runPacked('report', join(ROOT, 'samples/failed-deployment.tar.gz'));
  expect(stdout).toMatch(/^Failing: .*registry\.example\/certsmith:2/);
});

test('the packed command starts from its saved bytecode', () => {
  packed ??= packCommand(folder);
  const probe = 'console.error(require(process.argv[1]).cachedDataRejected)';
  expect(spawnSync(process.execPath, ['--eval', probe, packed, '--version']).stderr.toString()).toBe(
    'false\n',
  );
});

test.runIf(availableParallelism() > 1)('its worker threads give what one thread does', () => {
  // Threads start by the size on disk, which gzip keeps small.
  const [threaded, plain] = [String, gzipSync].map((pack) => {
    const logs = [5, 8, 6].map((megabytes, pod) => [
      `pods/a_api-${pod}_c997/api/0.log`,
      pack([...copiesOf([SAMPLE], megabytes * 1e6)].join('')),
    ]);
    const bundle = writeFolder(mkdtempSync(join(folder, 'bundle')), Object.fromEntries(logs));
    return runPacked('report', bundle, '--format', 'json');
  });
  expect([threaded.threads, plain.threads]).toEqual([2, 0]);
  expect(JSON.parse(threaded.stdout).logs.map(({ pod }) => pod)).toEqual(['api-0', 'api-1', 'api-2']);
  expect(JSON.parse(threaded.stdout)).toEqual(JSON.parse(plain.stdout));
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
