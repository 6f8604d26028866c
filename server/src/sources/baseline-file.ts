// Reads and writes the file of a saved baseline.
import { stat } from 'node:fs/promises';
import { messageOf, UserError } from '../user-error';
import { MAX_SAVED_LENGTH, readSavedFile } from './saved-files';

/** It is the first field, and stays so if a tool sorts them. A merge may have left its marks before it. */
const SIGNATURE = /^(?:<{7}.*)?\s*\{\s*"baseline"\s*:\s*"kube-klog"/;
const WRITE_FAILURES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'permission denied',
};

/** Undefined unless it begins as a saved baseline does. */
export function readBaselineFile(path: string): Promise<string | undefined> {
  return readSavedFile(path, SIGNATURE, 'baseline');
}

/** Only a saved baseline or an empty file may be replaced. */
export async function checkOutput(output: string): Promise<void> {
  const existing = await stat(output).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile()) throw new UserError(`${output} is not a file: give --output the name of one.`);
  if (existing.size > 0 && (await readBaselineFile(output)) === undefined)
    throw new UserError(
      `${output} is not a saved baseline, and is not overwritten: remove it, or give --output another name.`,
    );
}

export async function writeBaselineFile(path: string, text: string): Promise<void> {
  if (text.length > MAX_SAVED_LENGTH)
    throw new UserError('The baseline is larger than the limit of 64 MiB: give fewer runs.');
  // Reading the good runs takes a while, in which the file may have appeared.
  await checkOutput(path);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await writeFileAtomic(path, text).catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      `${path} cannot be written: ${WRITE_FAILURES[error.code ?? ''] ?? messageOf(error)}.`,
    );
  });
}
