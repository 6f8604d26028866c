import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readBundle } from '../../../server/src/model/read-bundle';
import { readRecords } from '../../../server/src/model/read-records';
import { listBundle } from '../../../server/src/sources/listing';
import { LINE, tar, TAR_XZ, TAR_ZST, zip } from '../../support/archives.mjs';
import { fileOf, folderOf, list, numbered, packed } from '../../support/listing.mjs';

const CUT_OFF = ['input is cut off; it was read as far as it goes.'];
const text = numbered(5000);

test.each([10, 700, 70_000, text.length])(
  'a tar that is cut %i bytes into an entry gives them all',
  async (length) => {
    const archive = await tar({ a: LINE, b: text, c: LINE });
    expect(await list(fileOf(archive.subarray(0, 3 * 512 + length)))).toMatchObject({
      texts: [LINE, text.slice(0, length)],
      lost: CUT_OFF,
    });
  },
);

test.each([1024, 1100])('a tar that is cut between entries, at %i', async (length) => {
  const archive = await tar({ a: LINE, b: LINE });
  expect(await list(fileOf(archive.subarray(0, length)))).toMatchObject({
    texts: [LINE],
    lost: CUT_OFF,
  });
});

test('a tar.gz that is cut off', async () => {
  const archive = gzipSync(await tar({ a: text }));
  const { texts, lost } = await list(fileOf(archive.subarray(0, archive.length / 2)));
  expect(texts[0].length).toBeGreaterThan(text.length / 3);
  expect({ texts, lost }).toEqual({ texts: [text.slice(0, texts[0].length)], lost: CUT_OFF });
});

test.each([
  [
    'a bad checksum',
    (archive) => archive.fill(0, archive.length - 8, archive.length - 4),
    [expect.stringContaining('a checksum does not match')],
  ],
  ['padding', (archive) => Buffer.concat([archive, Buffer.alloc(5000)]), []],
])('a tar.gz with %s loses nothing', async (_, change, lost) => {
  expect(await list(fileOf(change(gzipSync(await tar({ a: text })))))).toMatchObject({
    texts: [text],
    lost,
  });
});

test.each([TAR_XZ, TAR_ZST])('xz and zstd that are cut off: %#', async (archive) => {
  expect((await list(fileOf(archive.subarray(0, -6)))).lost).toEqual(CUT_OFF);
});

test('a zip without its directory is refused, unless there is more to read', async () => {
  const cut = zip({ a: text }).subarray(0, 500);
  await expect(listBundle([fileOf(cut)])).rejects.toThrow('is a zip archive that is damaged or cut off');
  expect(await list(folderOf({ 'a.log': LINE, 'b.zip': cut }))).toMatchObject({
    paths: ['a.log'],
    lost: [expect.stringContaining('b.zip is a zip')],
  });
});

const flipped = (bytes, offset) => Buffer.from(bytes).fill(bytes[offset] ^ 1, offset, offset + 1);

test.each([
  ['zip', () => zip({ 'a.log': LINE, 'b.log': LINE, 'c.log': LINE })],
  ['tar.gz', async () => gzipSync(await tar({ 'a.log': LINE }))],
  ['tar.zst', () => TAR_ZST],
  ['zst', () => packed('zstd')],
  ['xz', () => packed('xz-crc32')],
  ['xz', () => packed('xz-sha256')],
  ['xz', () => packed('xz-blocks')],
])('no flipped bit changes the text of a %s in silence: %#', async (ending, make) => {
  const whole = await make();
  const read = (bytes) => list(folderOf({ [`input.${ending}`]: bytes }));
  const { texts } = await read(whole);
  const unnoticed = [];
  for (const offset of whole.keys()) {
    const listing = await read(flipped(whole, offset));
    // A tar.gz whose start is spoilt passes for a gzipped log, whose damage shows when it is read.
    const readings = await Promise.all(listing.files.map((file) => readRecords(file, () => undefined)));
    const isNoticed = [listing, ...readings].some(({ losses }) => losses.length > 0);
    if (!isNoticed && listing.texts.join() !== texts.join()) unnoticed.push(offset);
  }
  expect(unnoticed).toEqual([]);
});

test.each(['xz-crc64', 'zstd'])('%s is known to be cut off at any byte', async (name) => {
  const whole = packed(name);
  for (let length = 6; length < whole.length; length++)
    expect((await list(fileOf(whole.subarray(0, length)))).lost).toEqual(CUT_OFF);
});

test.each([
  ['zstd', -1],
  ['xz-crc64', -21],
])('%s with a bad checksum is read whole', async (name, fromEnd) => {
  expect(await list(fileOf(flipped(packed(name), packed(name).length + fromEnd)))).toMatchObject({
    texts: [LINE],
    lost: [expect.stringContaining('a checksum does not match')],
  });
});

test('a tar is read on after a damaged header', async () => {
  const archive = flipped(await tar({ a: LINE, b: LINE, c: LINE }), 1024);
  expect(await list(fileOf(archive))).toMatchObject({
    paths: ['a', 'c'],
    lost: ['input is damaged: a file in it is lost with its header.'],
  });
});

test.each([
  ['logs.tar.gz', '', 'is damaged, or not what its name says'],
  ['logs.zip', '<html>Sign in</html>', 'is damaged, or not what its name says'],
  ['b.log.gz', gzipSync(LINE).subarray(0, 11), 'is cut off'],
  ['b.log.gz', gzipSync(text).subarray(0, -100), 'is cut off'],
  ['logs.tar.bz2', 'BZh91AY&SY', 'is compressed with bzip2'],
])('%s reaches the model as a loss: %#', async (path, content, words) => {
  const { model } = await readBundle([folderOf({ 'a.log': LINE, [path]: content })]);
  expect(model.losses).toEqual([{ path, message: expect.stringContaining(`${path} ${words}`) }]);
});

test('a file that is merely no log is no loss', async () => {
  const files = {
    'a.log': LINE,
    'b.png': '\0\x01',
    core: '\0\x01',
    'c.log.gz': LINE,
    'd.tgz': gzipSync(await tar({})),
  };
  expect(await list(folderOf(files))).toMatchObject({ paths: ['a.log', 'c.log.gz'], lost: [] });
});
