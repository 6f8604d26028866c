// Tells whether the files under some paths are still those that were read.
import { stat } from 'node:fs/promises';
import { folderEntries, type WalkOptions } from './entries/folder';

interface Stamp {
  readonly ino: number;
  readonly size: number;
  readonly mtimeMs: number;
}

/** By path. What cannot be read has none. */
export type Stamps = ReadonlyMap<string, Stamp>;

export interface FileChange {
  readonly path: string;
  /** It is new, or longer, so what was read of it still holds. */
  readonly hasOnlyGrown: boolean;
}

export async function stampsOf(paths: readonly string[], walk?: WalkOptions): Promise<Stamps> {
  const stamps = new Map<string, Stamp>();
  const add = async (path: string): Promise<void> => {
    const stats = await stat(path);
    if (stats.isFile()) stamps.set(path, { ino: stats.ino, size: stats.size, mtimeMs: stats.mtimeMs });
    if (!stats.isDirectory()) return;
    await addAll(
      (await folderEntries(path, walk)).flatMap((entry) => ('onDisk' in entry && entry.onDisk?.path) || []),
    );
  };
  const addAll = (some: readonly string[]): Promise<unknown> => Promise.allSettled(some.map(add));
  await addAll(paths);
  return stamps;
}

export function changesBetween(before: Stamps, now: Stamps): FileChange[] {
  return [...new Set([...before.keys(), ...now.keys()])].sort().flatMap((path) => {
    const [old, fresh] = [before.get(path), now.get(path)];
    const isSameFile = old !== undefined && old.ino === fresh?.ino;
    if (isSameFile && old.size === fresh.size && old.mtimeMs === fresh.mtimeMs) return [];
    return { path, hasOnlyGrown: !old || (isSameFile && fresh.size > old.size) };
  });
}
