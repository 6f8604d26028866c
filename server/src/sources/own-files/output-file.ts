// The one way in which a file of the user's is written.
import { chmodSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { lstat, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../../user-error';
import { realPathOf } from '../identity';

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

/**
 * If it fails, what was there stays. A link stays one, and a file keeps its permissions.
 * The package write-file-atomic would not do: it ignores a short write, which is all that a full disk gives at first.
 */
export async function writeWhole(path: string, text: string): Promise<void> {
  const target = await realPathOf(path);
  const existing = await stat(target).catch(() => undefined);
  const { randomUUID } = await import('node:crypto');
  const draft = join(dirname(target), `.kube-klog-${randomUUID()}`);
  // These calls block, so that Ctrl+C is handled only once the draft is gone.
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: existing?.mode, flush: true });
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    const isDenied = (error as NodeJS.ErrnoException).code === 'EACCES';
    throw new UserError(`${path} cannot be written: ${isDenied ? 'permission denied' : messageOf(error)}.`);
  }
}
