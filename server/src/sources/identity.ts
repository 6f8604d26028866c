// Whether two names, or two runs, are the same thing.
import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { BundleFile } from './bundle-file';
import { LogDecoder } from './reading/log-decoder';
import { readFileBytes } from './reading/log-source';

/** Through any links. A path that does not exist is merely made absolute. */
export function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** A path is within itself. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The same for the same texts, however their files are named and packed. */
export async function digestOf(files: readonly Pick<BundleFile, 'diskPath'>[]): Promise<string> {
  const { createHash } = await import('node:crypto');
  const digests = new Set<string>();
  for (const path of new Set(files.map(({ diskPath }) => diskPath))) {
    const hash = createHash('sha256');
    await new LogDecoder(path).decode(readFileBytes(path), (text) => !!hash.update(text));
    digests.add(hash.digest('hex'));
  }
  return createHash('sha256')
    .update([...digests].sort().join())
    .digest('hex');
}
