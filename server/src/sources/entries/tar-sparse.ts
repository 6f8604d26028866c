// A sparse entry stores only the regions between its holes. GNU tar has four ways to say where they are.
import { ByteReader, zeros } from '../reading/byte-streams';

export const BLOCK_BYTES = 512;

/** A key may come more than once. */
export type PaxRecords = readonly (readonly [key: string, value: string])[];

interface StoredEntry {
  readonly type: string;
  readonly block: Buffer;
  readonly records: PaxRecords;
  /** The bytes of its data in the archive. */
  readonly stored: number;
}

interface SparseMap {
  /** With the holes. */
  readonly size: number;
  /** Each region's offset and length, in turn. */
  readonly numbers: readonly number[];
}

const NUMBER_BYTES = 12;
const OLD_HEADER = { mapStart: 386, mapEnd: 482, size: 483 };
const OLD_EXTENSION_MAP_END = 504;
const MAX_MAP_BLOCKS = 32 * 1024;

/** Reads what stands between a header and its data. `end` is the position at which the data ends. */
export async function sparseMapOf(
  { type, block, records, stored }: StoredEntry,
  input: ByteReader,
): Promise<{ map: SparseMap | undefined; end: number }> {
  if (type === 'S') return { map: await oldMapOf(block, input), end: input.position + stored };
  const end = input.position + stored;
  const pax = Object.fromEntries(records);
  const size = Number(pax['GNU.sparse.realsize'] ?? pax['GNU.sparse.size']);
  if (!(size >= 0)) return { map: undefined, end };
  const listed = records.filter(([key]) => /^GNU\.sparse\.(?:map|offset|numbytes)$/.test(key));
  const numbers = pax['GNU.sparse.major']
    ? await mapInData(input, end)
    : listed.flatMap(([, value]) => value.split(','));
  return { map: { size, numbers: numbers.map(Number) }, end };
}

export async function* withHoles(map: SparseMap, data: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const regions = new ByteReader(data);
  let position = 0;
  for (let index = 0; index < map.numbers.length; index += 2) {
    const [offset = 0, length = 0] = map.numbers.slice(index, index + 2);
    if (!(offset >= position && offset + length <= map.size)) continue;
    yield* zeros(offset - position);
    yield* regions.take(length);
    position = offset + length;
  }
  // A map has no checksum, so what a damaged one leaves out is given too.
  yield* regions.take();
  yield* zeros(map.size - position);
}

/** In the header, and in further blocks for as long as the byte after each part is set. */
async function oldMapOf(header: Buffer, input: ByteReader): Promise<SparseMap> {
  const numbers = numbersIn(header, OLD_HEADER.mapStart, OLD_HEADER.mapEnd);
  let hasMore = header[OLD_HEADER.mapEnd];
  for (let count = 0; hasMore && count < MAX_MAP_BLOCKS; count++) {
    const block = await input.read(BLOCK_BYTES);
    numbers.push(...numbersIn(block, 0, OLD_EXTENSION_MAP_END));
    hasMore = block[OLD_EXTENSION_MAP_END];
  }
  return { size: numbersIn(header, OLD_HEADER.size, OLD_HEADER.size + NUMBER_BYTES)[0] ?? 0, numbers };
}

/** In octal, or from 8 GiB in binary. */
function numbersIn(block: Buffer, start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let at = start; at + NUMBER_BYTES <= Math.min(end, block.length) && block[at]; at += NUMBER_BYTES) {
    const field = block.subarray(at, at + NUMBER_BYTES);
    numbers.push(field[0] === 0x80 ? field.readUIntBE(6, 6) : parseInt(field.toString('latin1'), 8) || 0);
  }
  return numbers;
}

/** The count of the regions and then their numbers, each on a line, in whole blocks. */
async function mapInData(input: ByteReader, end: number): Promise<string[]> {
  const lines = [''];
  for (let count = 0; count < MAX_MAP_BLOCKS && input.position < end; count++) {
    lines.push(...`${lines.pop()}${(await input.read(BLOCK_BYTES)).toString('latin1')}`.split('\n'));
    if (!(lines.length <= 2 * Number(lines[0]) + 1)) break;
  }
  return lines.slice(1, -1);
}
