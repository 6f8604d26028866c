import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Inventory } from '../../server/src/sources/inventory';
import { listBundle } from '../../server/src/sources/listing';
import {
  hardLink,
  LINE,
  LOG_XZ,
  symlink,
  tar,
  TAR_XZ,
  TAR_ZST,
  writeFolder,
  zip,
} from '../support/archives.mjs';

const SECRET = 'a Secret, which is never read';
const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n';
const CONTAINER = `web_shop_app-${'c'.repeat(64)}.log`;
const numbered = (count) =>
  Array.from({ length: count }, (_, index) => `${LINE.trim()} ${index ** 3}\n`).join('');

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'klog-sources-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return writeFolder(folder, files);
}

const fileOf = (content, name = 'input') => join(folderOf({ [name]: content }), name);

async function list(...paths) {
  const listing = await listBundle(paths);
  onTestFinished(() => listing.dispose());
  return {
    ...listing,
    notices: listing.losses.map(({ message }) => message),
    paths: listing.files.map(({ path }) => path),
    texts: listing.files.map(({ diskPath }) => readFileSync(diskPath, 'utf8')),
    reasons: Object.fromEntries(listing.skipped.map(({ path, reason }) => [path, reason])),
  };
}

describe.each([
  ['a folder', (files) => folderOf(files)],
  ['a tar', async (files) => fileOf(await tar(files))],
  ['a tar.gz', async (files) => fileOf(gzipSync(await tar(files)))],
  ['a zip', (files) => fileOf(zip(files))],
])('%s', (form, write) => {
  const listOf = async (files) => list(await write(files));

  test('gives its files by path, without clutter or empty files', async () => {
    const long = numbered(9000);
    const files = {
      './b/z.log': long,
      'a.log': LINE,
      'empty.log': '',
      'empty.log.gz': gzipSync(''),
      '.git/HEAD': 'x',
      'b/._z.log': 'x',
      '__MACOSX/a.log': 'x',
    };
    expect(await listOf(files)).toMatchObject({
      paths: ['a.log', 'b/z.log'],
      texts: [LINE, long],
      skipped: [],
      notices: [],
    });
  });

  test("puts a container's files together, the oldest first", async () => {
    const names = ['2.log', '10.log.20250314-090000.gz', '10.log.20250314-100000', '10.log'];
    const paths = names.map((name) => `pods/shop_web_1f/app/${name}`);
    const { files } = await listOf(Object.fromEntries(paths.toReversed().map((path) => [path, LINE])));
    expect(files.map(({ path, provenance }) => [basename(path), provenance.attempt])).toEqual(
      names.map((name) => [name, parseInt(name)]),
    );
  });

  test('orders rotated and previous logs by name in an unknown layout', async () => {
    const { files } = await listOf({
      'a.log': LINE,
      'a.log.1': LINE,
      'a.log.10.gz': gzipSync(LINE),
      'a-previous.log': LINE,
    });
    expect(files.map(({ path, provenance }) => `${path} ${provenance.attempt}`)).toEqual([
      'a-previous.log 0',
      'a.log.10.gz 1',
      'a.log.1 1',
      'a.log 1',
    ]);
  });

  test('names nodes after their folders only if there are several', async () => {
    const nodesOf = async (files) => (await listOf(files)).files.map(({ provenance }) => provenance.node);
    expect(await nodesOf({ 'cp-1/var/log/kubelet.log': LINE, 'cp-2/kubelet.log': LINE })).toEqual([
      'cp-1',
      'cp-2',
    ]);
    expect(await nodesOf({ 'artifacts/kubelet.log': LINE })).toEqual([undefined]);
  });

  test.each([
    ['a link', symlink('../pods/shop_web_1f/app/0.log')],
    ['a copy', LINE],
  ])('prefers pods/ to %s in containers/', async (_, content) => {
    const original = 'pods/shop_web_1f/app/0.log';
    expect(await listOf({ [`containers/${CONTAINER}`]: content, [original]: LINE })).toMatchObject({
      paths: [original],
      reasons: { [`containers/${CONTAINER}`]: `a copy of ${original}` },
    });
  });

  test('ends link loops', async () => {
    const { paths, reasons } = await listOf({
      'x/a.log': LINE,
      'x/up': symlink('..'),
      b: symlink('c'),
      c: symlink('b'),
      d: symlink('gone'),
    });
    expect(paths).toEqual(['x/a.log']);
    expect(Object.keys(reasons)).toEqual(['b', 'c', 'd', 'x/up']);
  });

  test('never reads a Secret, but reads the logs of what is named like one', async () => {
    const secrets = [
      'objects/namespaced/shop/secrets/pods.yaml',
      'secrets/shop/db.json',
      'all-secrets.yaml.gz',
      'pki/ca.key',
      'admin.conf',
      'kubeconfig',
    ];
    const logs = [
      'external-secrets.log',
      'pod-logs/secrets/secrets/secrets.txt',
      'pods/secrets_secrets_1f/secrets/0.log',
      'secrets/web-0/logs.txt',
    ];
    const files = Object.fromEntries([...secrets, ...logs].map((path) => [path, LINE]));
    const { paths, reasons } = await listOf({ ...files, 'key.log': symlink('pki/ca.key') });
    expect(paths.toSorted()).toEqual(logs);
    expect(reasons).toEqual(Object.fromEntries([...secrets, 'key.log'].map((path) => [path, SECRET])));
  });

  test('opens archives three deep', async () => {
    const third = await tar({ 'c.log': LINE, '4.zip': zip({ 'd.log': LINE }) });
    const second = zip({ 'b.log': LINE, '3.tgz': gzipSync(third) });
    const { paths, reasons } = await listOf({ 'nodes/2.zip': second });
    expect(paths.slice(-2)).toEqual(['nodes/2.zip/3.tgz/c.log', 'nodes/2.zip/b.log']);
    expect(reasons).toEqual(
      form === 'a folder' ? {} : { 'nodes/2.zip/3.tgz/4.zip': 'packed deeper than the limit of 3 archives' },
    );
  });
});

describe('content', () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const DUMP = `{\n "kind": "NodeList"\n}\n${' '.repeat(20_000)}\n==== START logs for container app of pod shop/web ====\n`;

  test.each([
    ['a', utf16(LINE), 'log'],
    ['a', '\0'.repeat(300) + LINE, 'log'],
    ['a.json', '{"ts":1,"msg":"hello"}\n', 'log'],
    ['a.log', `apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n${LINE}`, 'log'],
    ['a', POD, 'objects'],
    ['a', gzipSync(utf16(POD)), 'objects'],
    ['a', '{"apiVersion":"v1","items":[{"involvedObject":{"kind":"Secret"}}]}', 'objects'],
    ['a', DUMP, 'log objects'],
    ['a', 'Name:       web\nNamespace:  shop\nNode:       cp-1\n', 'log description'],
    ['a', '2025-03-14 09:26:53.589793 | TASK [deploy]\n', 'log job'],
    ['a', 'apiVersion: v1\ndata:\n  password: eA==\n', SECRET],
    ['a', '{"apiVersion": "v1", "items": [{"apiVersion": "v1", "data": {}}]}', SECRET],
    ['a', 'Name:  db\nNamespace:  shop\nType:  Opaque\n\nData\n====\ntoken: x\n', SECRET],
    ['a.yaml', 'apiVersion: apps/v1\nkind: Deployment\n', 'API objects other than Pods, Events and Services'],
    ['a.html', LINE, 'not a log'],
    ['chart.yaml', 'replicas: 3\n', 'not a log'],
    ['a', Buffer.from([0x7f, 69, 76, 70, 0, 0, 1, 10, 2]), 'a binary file'],
    ['a', 'BZh91AY&SY', 'compressed with bzip2, which is not read'],
  ])('%#: %s', async (name, content, expected) => {
    const { files, reasons } = await list(folderOf({ [name]: content }));
    expect(reasons[name] ?? files.map(({ role }) => role).join(' ')).toBe(expected);
  });
});

describe('arguments', () => {
  test.each([LINE, '', '\0\x01'])(
    'a lone file is read where it is, under its base name: %j',
    async (content) => {
      const path = fileOf(content, 'a.html');
      expect((await list(path)).files).toMatchObject([
        { path: 'a.html', diskPath: path, isCopy: false, role: 'log' },
      ]);
    },
  );

  test('a lone Secret is not', async () => {
    expect(await list(fileOf(LINE, 'secrets/db.yaml'))).toMatchObject({
      paths: [],
      reasons: { 'db.yaml': SECRET },
    });
  });

  test('several keep their names, and a file counts once', async () => {
    const folder = folderOf({ 'a/x.log': LINE, 'b.zip': zip({ 'x.log': LINE }) });
    const { paths, skipped } = await list(`${folder}/a/`, `${folder}/a/x.log`, `${folder}/b.zip`, folder);
    expect({ paths, skipped }).toEqual({
      paths: [`${folder}/a/x.log`, `${folder}/b.zip/x.log`],
      skipped: [],
    });
  });

  test('a file of a layout is placed by its real folders', async () => {
    const folder = folderOf({ 'kind-version.txt': 'kind', 'cp-1/pods/shop_web_1f/app/3.log': LINE });
    const { files } = await list(join(folder, 'cp-1/pods/shop_web_1f/app/3.log'));
    expect(files[0].provenance).toEqual({
      node: 'cp-1',
      namespace: 'shop',
      pod: 'web',
      container: 'app',
      attempt: 3,
    });
  });

  test('a link may lead out of a folder, and its target places it', async () => {
    const folder = folderOf({
      'pods/shop_web_1f/app/3.log': LINE,
      [`containers/${CONTAINER}`]: symlink('../pods/shop_web_1f/app/3.log'),
    });
    expect((await list(join(folder, 'containers'))).files).toMatchObject([
      { path: CONTAINER, provenance: { attempt: 3 } },
    ]);
  });

  test('a missing path is refused', async () => {
    await expect(listBundle([join(folderOf({}), 'gone')])).rejects.toThrow('gone does not exist.');
  });

  test.skipIf(process.platform === 'win32').each([
    [LINE, 'pipe'],
    [zip({ 'a.log': LINE }), 'a.log'],
  ])('a FIFO is read only if it is named: %#', async (content, path) => {
    const pipe = join(folderOf({}), 'pipe');
    execFileSync('mkfifo', [pipe]);
    expect((await list(dirname(pipe))).reasons).toEqual({ pipe: 'not a regular file' });
    const [listing] = await Promise.all([list(pipe), writeFile(pipe, content)]);
    expect(listing).toMatchObject({ paths: [path], texts: [LINE] });
  });
});

describe('archives', () => {
  test.each([
    ['xz', TAR_XZ],
    ['zstd', TAR_ZST],
  ])('a tar in %s, with compressed logs in it', async (_, bytes) => {
    expect(await list(fileOf(bytes))).toMatchObject({
      paths: ['a.log', 'a.log.xz', 'a.log.zst'],
      texts: [LINE, LINE, LINE],
      notices: [],
    });
  });

  test('a lone xz log', async () => {
    expect(await list(fileOf(LOG_XZ, 'kubelet.log.xz'))).toMatchObject({
      files: [{ path: 'kubelet.log.xz', provenance: { unit: 'kubelet' } }],
      texts: [LINE],
    });
  });

  test('a hard link counts once, under the path that says most', async () => {
    const archive = await tar({ 'a.log': LINE, 'pods/shop_web_1f/app/0.log': hardLink('a.log') });
    expect(await list(fileOf(archive))).toMatchObject({
      texts: [LINE],
      reasons: { 'a.log': 'a copy of pods/shop_web_1f/app/0.log' },
    });
  });

  test.each([tar, zip])('no entry reaches outside: %o', async (pack) => {
    const outside = fileOf(LINE);
    const { files, reasons } = await list(
      fileOf(await pack({ '../../a.log': LINE, 'b.log': symlink(outside) })),
    );
    expect(files).toMatchObject([
      { path: 'a.log', isCopy: true, diskPath: expect.stringMatching(/kube-klog-\w+.0$/) },
    ]);
    expect(reasons).toEqual({ 'b.log': 'a link that leads out of its archive' });
  });

  test('zip entries that cannot be read are named', async () => {
    const archive = zip({ a: { text: LINE, flags: 1 }, b: { text: LINE, method: 12 }, c: LINE });
    expect(await list(fileOf(archive))).toMatchObject({
      paths: ['c'],
      reasons: { a: 'encrypted', b: 'compressed with bzip2, which is not read' },
    });
  });

  test('copies go with the listing, and so do the listeners that guard them', async () => {
    const listeners = process.listenerCount('SIGTERM');
    const progress = [];
    const listing = await listBundle([fileOf(zip({ a: LINE, b: LINE }))], {
      onProgress: (bytes) => progress.push(bytes),
    });
    expect(progress).toEqual([LINE.length, 2 * LINE.length]);
    listing.dispose();
    expect(existsSync(dirname(listing.files[0].diskPath))).toBe(false);
    expect(process.listenerCount('SIGTERM')).toBe(listeners);
  });

  test('unpacking can be cancelled', async () => {
    const stopper = new AbortController();
    const options = { signal: stopper.signal, onProgress: () => stopper.abort() };
    await expect(listBundle([fileOf(await tar({ a: LINE, b: LINE }))], options)).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

describe('damage', () => {
  const NOTICES = ['input is damaged or cut off; it was read as far as it goes.'];
  const text = numbered(5000);

  test.each([10, 700, 70_000, text.length])(
    'a tar that is cut %i bytes into an entry gives them all',
    async (length) => {
      const archive = await tar({ a: LINE, b: text, c: LINE });
      expect(await list(fileOf(archive.subarray(0, 3 * 512 + length)))).toMatchObject({
        texts: [LINE, text.slice(0, length)],
        notices: NOTICES,
      });
    },
  );

  test.each([1024, 1100])('a tar that is cut between entries, at %i', async (length) => {
    const archive = await tar({ a: LINE, b: LINE });
    expect(await list(fileOf(archive.subarray(0, length)))).toMatchObject({
      texts: [LINE],
      notices: NOTICES,
    });
  });

  test('a tar.gz that is cut off', async () => {
    const archive = gzipSync(await tar({ a: text }));
    const { texts, notices } = await list(fileOf(archive.subarray(0, archive.length / 2)));
    expect(texts[0].length).toBeGreaterThan(text.length / 3);
    expect({ texts, notices }).toEqual({ texts: [text.slice(0, texts[0].length)], notices: NOTICES });
  });

  test.each([
    ['a bad checksum', (archive) => archive.fill(0, archive.length - 8, archive.length - 4), NOTICES],
    ['padding', (archive) => Buffer.concat([archive, Buffer.alloc(5000)]), []],
  ])('a tar.gz with %s loses nothing', async (_, change, notices) => {
    expect(await list(fileOf(change(gzipSync(await tar({ a: text })))))).toMatchObject({
      texts: [text],
      notices,
    });
  });

  test.each([TAR_XZ, TAR_ZST])('xz and zstd that are cut off: %#', async (archive) => {
    expect((await list(fileOf(archive.subarray(0, -6)))).notices).toEqual(NOTICES);
  });

  test('a zip without its directory is refused, unless there is more to read', async () => {
    const cut = zip({ a: text }).subarray(0, 500);
    await expect(listBundle([fileOf(cut)])).rejects.toThrow('is a zip archive that is damaged or cut off');
    expect(await list(folderOf({ 'a.log': LINE, 'b.zip': cut }))).toMatchObject({
      paths: ['a.log'],
      notices: [expect.stringContaining('b.zip is a zip')],
    });
  });
});

describe('limits', () => {
  test('16 GiB, from sizes alone', async () => {
    const folder = folderOf({ 'a.log': numbered(500), 'b.log': numbered(500) });
    for (const name of ['a.log', 'b.log']) truncateSync(join(folder, name), 9 * 2 ** 30);
    await expect(listBundle([folder])).rejects.toThrow('limit of 16 GiB');
    const archive = zip(Object.fromEntries([...'abcde'].map((name) => [name, { text: LINE, size: 4e9 }])));
    await expect(listBundle([fileOf(archive)])).rejects.toThrow('limit of 16 GiB');
  });

  test('256 MiB of objects', async () => {
    const path = fileOf(POD.repeat(500), 'cluster-resources/pods/shop.json');
    truncateSync(path, 257 * 2 ** 20);
    expect((await list(path)).reasons['shop.json']).toContain('limit of 256 MiB');
  });

  test('100,000 files', () => {
    const inventory = new Inventory('a.tar');
    for (let count = 0; count < 100_000; count++) inventory.meet({ fullPath: '/a.tar/a.log' });
    expect(() => inventory.meet({ fullPath: '/a.tar/a.log' })).toThrow('limit of 100,000 files');
  });
});
