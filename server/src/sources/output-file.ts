// The one way in which a file of the user's is written.
import { lstat, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, UserError } from '../user-error';

/** Only an empty file may be replaced, or one of the kind that is to be written. */
export async function checkReplaceable(
  path: string,
  kind: string,
  isOfKind: () => Promise<boolean>,
): Promise<void> {
  if (!(await stat(dirname(path)).catch(() => undefined))?.isDirectory())
    throw new UserError(`${path} cannot be written: its folder does not exist.`);
  // A link that leads nowhere is the user's too.
  const existing = await stat(path).catch(() => lstat(path).catch(() => undefined));
  if (!existing) return;
  if (!existing.isFile()) throw new UserError(`${path} is not a file: give --output the name of one.`);
  if (existing.size > 0 && !(await isOfKind()))
    throw new UserError(
      `${path} is not ${kind}, and is not overwritten: remove it, or give --output another name.`,
    );
}

/** If it fails, what was there stays. */
export async function writeWhole(path: string, text: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  // With no listener but its own, the library turns a limit on a file's size from an error into a silent death.
  const outlive = (): void => undefined;
  process.on('SIGXFSZ', outlive);
  try {
    await writeFileAtomic(path, text);
  } catch (error) {
    const isDenied = (error as NodeJS.ErrnoException).code === 'EACCES';
    throw new UserError(`${path} cannot be written: ${isDenied ? 'permission denied' : messageOf(error)}.`);
  } finally {
    process.off('SIGXFSZ', outlive);
  }
}
