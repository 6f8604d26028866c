/** Why packed bytes cannot be read on. Its message follows the file's name, as in `is cut off`. */
export class UnpackError extends Error {}

const PARTLY_READ = 'it was read as far as it goes';

export const cutOff = (): UnpackError => new UnpackError(`is cut off; ${PARTLY_READ}`);
export const damaged = (): UnpackError => new UnpackError(`is damaged; ${PARTLY_READ}`);
export const badChecksum = (): UnpackError =>
  new UnpackError('is damaged: a checksum does not match, so what was read of it may be wrong');

/** For a file that may well be whole. */
export const unsupported = (need: string, tool: string): UnpackError =>
  new UnpackError(`needs ${need}, which is not supported: unpack it first with "${tool}"`);

/** A library's own failure is taken for damage. */
export function predicateOf(error: unknown): string {
  return (error instanceof UnpackError ? error : damaged()).message;
}
