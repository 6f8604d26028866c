// Archives and compression, told by their first bytes.

export type Compression = 'gzip' | 'xz' | 'zstd';
export type Packing = Compression | 'tar' | 'zip';

export const JOURNALD = "in journald's binary format";

/* eslint-disable no-control-regex -- magic numbers */
const PACKINGS: readonly (readonly [Packing, RegExp])[] = [
  ['gzip', /^\x1f\x8b/],
  ['xz', /^\xfd7zXZ\x00/],
  // pzstd starts with a frame that is to be skipped.
  ['zstd', /^(?:\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/],
  ['zip', /^PK(?:\x03\x04|\x05\x06)/],
  ['tar', /^.{257}ustar(?:\x00| {2}\x00)/s],
];

const FOREIGN_FORMATS = [
  ['compressed with bzip2', /^BZh[1-9]/],
  ['compressed with lz4', /^\x04\x22\x4d\x18/],
  ['compressed with lzip', /^LZIP\x01/],
  ['a 7z archive', /^7z\xbc\xaf/],
  ['a RAR archive', /^Rar!\x1a\x07/],
  [JOURNALD, /^LPKSHHRH/],
] as const;

const NEVER_IN_TEXT = /[\x00-\x06\x0e-\x19]/;
/* eslint-enable no-control-regex */

export const MAGIC_BYTES = 512;
const MIN_HOLE_BYTES = 16;

export function packingOf(head: Buffer): Packing | undefined {
  const magic = head.toString('latin1', 0, MAGIC_BYTES);
  return PACKINGS.find(([, pattern]) => pattern.test(magic))?.[0];
}

/** Words that follow "is", for a format that we know and do not read. */
export function foreignFormatOf(head: Buffer): string | undefined {
  const magic = head.toString('latin1', 0, MAGIC_BYTES);
  return FOREIGN_FORMATS.find(([, pattern]) => pattern.test(magic))?.[0];
}

/** A log that is truncated under its writer goes on at the old offset, after a hole that reads as zeros. */
export function opensWithHole(head: Buffer): boolean {
  return head.length >= MIN_HOLE_BYTES && head.subarray(0, MIN_HOLE_BYTES).every((byte) => byte === 0);
}

export function isBinary(text: string): boolean {
  return NEVER_IN_TEXT.test(text);
}
