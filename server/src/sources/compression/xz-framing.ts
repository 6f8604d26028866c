// What surrounds the blocks of an xz stream: https://tukaani.org/xz/xz-file-format.txt
import { createCRC32 } from 'hash-wasm';

export interface BlockSize {
  /** Its header, data and check, without padding. */
  readonly packed: number;
  readonly unpacked: number;
}

const HEADER_MAGIC = Buffer.from('\xfd7zXZ\0', 'latin1');
const FOOTER_MAGIC = Buffer.from('YZ');

const crc32 = createCRC32();

export async function streamHeader(checkId: number): Promise<Buffer> {
  return Buffer.concat([HEADER_MAGIC, await withCrc(Buffer.of(0, checkId))]);
}

/** The index and the footer, which follow wholly from the blocks. */
export async function streamEnd(checkId: number, blocks: readonly BlockSize[]): Promise<Buffer> {
  const numbers = [0, blocks.length, ...blocks.flatMap(({ packed, unpacked }) => [packed, unpacked])];
  const records = Buffer.from(numbers.flatMap(varint));
  const index = await withCrc(Buffer.concat([records, paddingAfter(records.length)]));
  const footer = Buffer.of(0, 0, 0, 0, 0, checkId);
  footer.writeUInt32LE(index.length / 4 - 1);
  return Buffer.concat([index, await crcOf(footer), footer, FOOTER_MAGIC]);
}

export async function withCrc(bytes: Buffer): Promise<Buffer> {
  return Buffer.concat([bytes, await crcOf(bytes)]);
}

export function paddingAfter(length: number): Buffer {
  return Buffer.alloc((4 - (length % 4)) % 4);
}

async function crcOf(bytes: Buffer): Promise<Buffer> {
  return Buffer.from((await crc32).init().update(bytes).digest('binary')).reverse();
}

function varint(value: number): number[] {
  return value < 0x80 ? [value] : [0x80 + (value % 0x80), ...varint(Math.floor(value / 0x80))];
}
