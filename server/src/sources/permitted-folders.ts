// The folders that a program which asks on the user's behalf may read in.
import { realpath, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { listOf } from '../text/phrases';
import { UserError } from '../user-error';
import { describeFileError } from './file-errors';
import { stampsOf, type Stamps } from './file-stamps';
import { isWithin } from './identity';

const MAX_LISTED = 8;

export class PermittedFolders {
  private constructor(readonly realPaths: readonly string[]) {}

  /** Fails with a `UserError`. */
  static async of(folders: readonly string[]): Promise<PermittedFolders> {
    const realPaths = folders.map(async (folder) => {
      const real = await realpath(folder).catch((error: unknown) => {
        throw describeFileError(folder, error);
      });
      if ((await stat(real)).isDirectory()) return real;
      throw new UserError(`${folder} is not a folder: name the folder that holds it.`);
    });
    return new PermittedFolders([...new Set(await Promise.all(realPaths))]);
  }

  get names(): string {
    return listOf(this.realPaths, MAX_LISTED);
  }

  /** The innermost. */
  around(realPath: string): string | undefined {
    return this.realPaths
      .filter((folder) => isWithin(realPath, folder))
      .sort((a, b) => b.length - a.length)[0];
  }

  /**
   * The path to read in its place. A relative one is tried from the working directory, and then from each folder.
   * A refusal is a `UserError`, and the same whether or not something is there.
   */
  async admit(path: string): Promise<string> {
    if (path === '-') throw new UserError('Standard input carries the protocol: name a file or a folder.');
    for (const candidate of ['.', ...this.realPaths].map((base) => resolve(base, path))) {
      const real = await realpath(candidate).catch(() => undefined);
      if (real === undefined || !this.around(real)) continue;
      const stats = await stat(real);
      if (stats.isFile() || stats.isDirectory()) return shortFormOf(candidate);
      throw new UserError(`${path} is neither a file nor a folder: save what it gives to a file.`);
    }
    throw new UserError(
      `${path} does not exist in the folders that may be read, or leads outside them: give a path in ${this.names}.`,
    );
  }

  /** Of paths that were admitted. A link in them that leads out is a `UserError`. */
  async stampsOf(paths: readonly string[], signal?: AbortSignal): Promise<Stamps> {
    const outward: string[] = [];
    const mayFollow = (link: string, target: string): boolean => {
      const isInside = this.around(target) !== undefined;
      if (!isInside) outward.push(link);
      return isInside;
    };
    const stamps = await stampsOf(paths, { signal, mayFollow });
    signal?.throwIfAborted();
    if (outward.length === 0) return stamps;
    throw new UserError(
      `A link leads outside the folders that may be read (${listOf(outward)}): name the files and folders beside it instead.`,
    );
  }
}

/** Several paths stand before every citation. */
function shortFormOf(path: string): string {
  return isWithin(path, '.') ? `.${sep}${relative('.', path)}` : path;
}
