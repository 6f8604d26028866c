import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Inventory } from '../../../server/src/sources/gathering/inventory';
import { listBundle } from '../../../server/src/sources/listing';
import { LINE, zip } from '../../support/archives.mjs';
import { fileOf, folderOf, list, numbered, POD } from '../../support/listing.mjs';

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
  expect((await list(path)).lost).toEqual([
    'shop.json is larger than the limit of 256 MiB for one file of objects.',
  ]);
});

test('100,000 files', () => {
  const inventory = new Inventory('a.tar');
  for (let count = 0; count < 100_000; count++) inventory.meet({ fullPath: '/a.tar/a.log' });
  expect(() => inventory.meet({ fullPath: '/a.tar/a.log' })).toThrow('limit of 100,000 files');
});
