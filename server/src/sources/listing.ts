// Files, folders, archives and pipes in; the files that are worth reading out.
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { arrange } from './gathering/arrange';
import type { Listing } from './bundle-file';
import { diskEntry, folderEntries } from './entries/folder';
import { checkSize, describeFileError } from './file-errors';
import { Gatherer } from './gathering/gatherer';
import { Inventory } from './gathering/inventory';
import { openSource } from './reading/log-source';
import { reverseJournals } from './gathering/reversed-journal';
import { nameOf, siteOfArgument, type Site } from './gathering/site';
import { TemporaryFolder } from './temporary-folder';
import type { ListingOptions } from './gathering/text-keeper';

/** `-` is standard input. Fails with a `UserError`, or with the signal's reason. */
export async function listBundle(paths: readonly string[], options: ListingOptions = {}): Promise<Listing> {
  const { signal } = options;
  const distinct = [...new Map(paths.map((path) => [siteOfArgument(path, true).fullPath, path])).values()];
  const [only] = distinct.length === 1 ? distinct : [];
  const inventory = new Inventory(only ? nameOf({ path: only }) : 'The bundle');
  const copies = new TemporaryFolder();
  const gatherer = new Gatherer(inventory, copies, options);
  try {
    for (const path of distinct) {
      signal?.throwIfAborted();
      const site = siteOfArgument(path, path === only);
      inventory.meet(site);
      await addArgument(gatherer, path, site, signal).catch((error: unknown) => {
        throw describeFileError(nameOf({ path }), error);
      });
    }
    await gatherer.finish();
    await reverseJournals(inventory, copies, signal);
    signal?.throwIfAborted();
    return { ...arrange(inventory), dispose: () => copies.dispose() };
  } catch (error) {
    copies.dispose();
    signal?.throwIfAborted();
    throw error;
  }
}

async function addArgument(
  gatherer: Gatherer,
  path: string,
  site: Site,
  signal?: AbortSignal,
): Promise<void> {
  if (path === '-') {
    const input = await openSource(path);
    return gatherer.addFile(site, { kind: 'file', name: path, size: undefined, bytes: () => input.bytes() });
  }
  const stats = await stat(path, { bigint: true });
  if (stats.isDirectory()) return gatherer.addFolder(site, await folderEntries(path, { signal }));
  checkSize(path, Number(stats.size));
  const target = await realpath(path).catch(() => undefined);
  return gatherer.addFile(
    site,
    diskEntry(site.path, path, stats, target === resolve(path) ? undefined : target),
  );
}
