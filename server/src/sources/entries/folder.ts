import type { BigIntStats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { reasonOfFileError } from '../file-errors';
import { checkFileCount } from '../limits';
import { readFileBytes } from '../log-source';
import { BROKEN_LINK, isClutter, SPECIAL_FILE, type Entry, type FileEntry } from './entry';

export function diskEntry(name: string, path: string, stats: BigIntStats, target?: string): FileEntry {
  // Some network file systems number no files.
  const identity = stats.ino ? `${stats.dev}:${stats.ino}` : (target ?? path);
  const onDisk = stats.isFile() ? { path, identity, target } : undefined;
  const size = onDisk && Number(stats.size);
  return { kind: 'file', name, size, onDisk, bytes: () => readFileBytes(path, undefined, size) };
}

/** Everything under a folder. Links are followed last, so a folder goes by its own name where it has one. */
export async function folderEntries(root: string, signal?: AbortSignal): Promise<Entry[]> {
  const entries: Entry[] = [];
  const files: string[] = [];
  const links: string[] = [];
  const visited = new Set<string>();
  const realRoot = await realpath(root);

  async function visit(folder: string, realPath: string): Promise<void> {
    signal?.throwIfAborted();
    if (visited.has(realPath)) return;
    visited.add(realPath);
    const children = await readdir(realPath, { withFileTypes: true });
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = posix.join(folder, child.name);
      if (isClutter(child.name)) continue;
      if (child.isDirectory()) await orUnread(name, () => visit(name, join(realPath, child.name)));
      else (child.isSymbolicLink() ? links : files).push(name);
      checkFileCount(root, files.length + links.length);
    }
  }

  async function follow(name: string): Promise<void> {
    const target = await realpath(join(root, name)).catch(() => undefined);
    if (target === undefined) entries.push({ kind: 'unread', name, reason: BROKEN_LINK });
    else if (!(await stat(target)).isDirectory()) await add(name, target);
    else if (visited.has(target) || realRoot.startsWith(join(target, '/')))
      entries.push({ kind: 'unread', name, reason: 'a link that leads back into the folder' });
    else await visit(name, target);
  }

  async function add(name: string, target?: string): Promise<void> {
    const path = join(realRoot, name);
    const stats = await stat(path, { bigint: true });
    entries.push(
      stats.isFile() ? diskEntry(name, path, stats, target) : { kind: 'unread', name, reason: SPECIAL_FILE },
    );
  }

  async function orUnread(name: string, work: () => Promise<void>): Promise<void> {
    signal?.throwIfAborted();
    await work().catch((error: unknown) =>
      entries.push({ kind: 'unread', name, reason: reasonOfFileError(error), isLoss: true }),
    );
  }

  await visit('', realRoot);
  for (const name of links) await orUnread(name, () => follow(name));
  for (const name of files) await orUnread(name, () => add(name));
  return entries;
}
