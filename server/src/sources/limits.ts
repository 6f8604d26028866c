import { UserError } from '../user-error';

export const MAX_TEXT_BYTES = 16 * 1024 ** 3;
const MAX_FILES = 100_000;
export const MAX_ARCHIVE_DEPTH = 3;
export const MAX_OBJECTS_BYTES = 256 * 1024 ** 2;
/** A file up to this size is read in one go, and kept in memory while there is room. */
export const SMALL_FILE_BYTES = 64 * 1024;

export const TOO_DEEP = `packed deeper than the limit of ${MAX_ARCHIVE_DEPTH} archives`;
export const TOO_MANY_OBJECTS = 'larger than the limit of 256 MiB for one file of objects';

export function checkBundleSize(name: string, bytes: number): void {
  if (bytes > MAX_TEXT_BYTES)
    throw new UserError(`${name} holds more than the limit of 16 GiB of text: name only a part of it.`);
}

export function checkFileCount(name: string, count: number): void {
  if (count > MAX_FILES)
    throw new UserError(`${name} holds more than the limit of 100,000 files: name only a part of it.`);
}
