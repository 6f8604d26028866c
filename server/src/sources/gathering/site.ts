// Where a file stands in a bundle.
import { posix, resolve, sep } from 'node:path';

export interface Location {
  /** As a report cites it. */
  readonly path: string;
  /** From the root of the disk and through any archives, which is what layouts read. */
  readonly fullPath: string;
}

export interface Site extends Location {
  /** What stands before the paths of the entries, if this is a folder or an archive. */
  readonly prefix: string;
  /** How many archives it is in. */
  readonly depth: number;
  /** How the user named it, if they did: as the only path, or as one of several. */
  readonly named?: 'alone' | 'among-others';
}

export function siteOf(parent: Site, name: string): Site {
  const path = parent.prefix + name;
  return {
    path,
    fullPath: `${parent.fullPath}/${withSlashes(name)}`,
    prefix: `${path}/`,
    depth: parent.depth,
  };
}

export function siteOfArgument(argument: string, isAlone: boolean): Site {
  const fullPath = argument === '-' ? '/-' : fullPathOf(argument);
  if (isAlone) return { path: posix.basename(fullPath), fullPath, prefix: '', depth: 0, named: 'alone' };
  const path = posix.normalize(argument.replaceAll(sep, '/')).replace(/\/$/, '');
  return { path, fullPath, prefix: path === '.' ? '' : `${path}/`, depth: 0, named: 'among-others' };
}

export function fullPathOf(diskPath: string): string {
  return posix.join('/', withSlashes(resolve(diskPath)));
}

/** An archive that was made on Windows leaves backslashes in names, even once it is unpacked. */
export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** As the subject of a sentence. */
export function nameOf({ path }: Pick<Location, 'path'>): string {
  return path === '-' ? 'Standard input' : path;
}
