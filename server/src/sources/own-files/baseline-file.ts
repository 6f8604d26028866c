// Reads and writes the file of a saved baseline.
import { UserError } from '../../user-error';
import { checkReplaceable, writeWhole } from './output-file';
import { BASELINE_SIGNATURE } from './report-signature';
import { MAX_SAVED_LENGTH, readSavedFile } from './saved-files';

/** Undefined unless it begins as a saved baseline does. */
export function readBaselineFile(path: string): Promise<string | undefined> {
  return readSavedFile(path, BASELINE_SIGNATURE, 'baseline');
}

/** Only a saved baseline or an empty file may be replaced. */
export function checkOutput(output: string): Promise<void> {
  return checkReplaceable(output, 'a saved baseline', async () => !!(await readBaselineFile(output)));
}

export async function writeBaselineFile(path: string, text: string): Promise<void> {
  if (text.length > MAX_SAVED_LENGTH)
    throw new UserError('The baseline is larger than the limit of 64 MiB: give fewer runs.');
  // Reading the good runs takes a while, in which the file may have appeared.
  await checkOutput(path);
  await writeWhole(path, text);
}
