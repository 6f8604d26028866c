// The library stops after one stream, and knows neither SHA-256 nor large dictionaries. So it is handed each block as a
// stream of its own, and the checks are made here. It runs one stream at a time: one must never feed another.
import { createHash } from 'node:crypto';
import { ReadableStream } from 'node:stream/web';
import { createCRC32, createCRC64, type IHasher } from 'hash-wasm';
import { XzReadableStream } from 'xz-decompress';
import { drain, untilFailure, type ByteReader } from '../reading/byte-streams';
import { badChecksum, cutOff, damaged, unsupported } from '../reading/unpack-error';
import { paddingAfter, streamEnd, streamHeader, withCrc, type BlockSize } from './xz-framing';

interface Check {
  update(data: Buffer): unknown;
  digest(): Buffer;
}

const NO_CHECK = 0;
const CHECKS = new Map<number, () => Check | Promise<Check>>([
  [NO_CHECK, () => ({ update: () => undefined, digest: () => Buffer.alloc(0) })],
  [1, async () => littleEndian(await createCRC32())],
  [4, async () => littleEndian(await createCRC64())],
  [10, () => createHash('sha256')],
]);

const STREAM_HEADER_BYTES = 12;
const CHECK_ID_OFFSET = 7;
/** The last filter's id and the length of its properties, which its dictionary's size follows. */
const LZMA2_FILTER = Buffer.of(0x21, 1);
/** The code for 64 MiB, the library's limit and the size that `xz -9` takes. */
const MAX_DICTIONARY = 28;
const MAX_DICTIONARY_BYTES = 64 * 1024 ** 2;

export async function* unxz(input: ByteReader): AsyncGenerator<Buffer> {
  do yield* stream(input);
  while (await input.skipZeros());
}

async function* stream(input: ByteReader): AsyncGenerator<Buffer> {
  const checkId = (await input.peek(STREAM_HEADER_BYTES))[CHECK_ID_OFFSET] ?? NO_CHECK;
  await expect(input, await streamHeader(checkId));
  const newCheck = CHECKS.get(checkId);
  if (!newCheck) throw unsupported('an unknown kind of checksum', 'xz -d');
  const blocks: BlockSize[] = [];
  // The index opens with a zero, and a block with the length of its header.
  while ((await input.peek(1))[0]) blocks.push(yield* block(input, await newCheck()));
  await expect(input, await streamEnd(checkId, blocks));
}

async function* block(input: ByteReader, check: Check): AsyncGenerator<Buffer, BlockSize> {
  const start = input.position;
  const { header, isNarrowed, hasFilters } = await blockHeader(input);
  const size = { packed: 0, unpacked: 0 };
  async function* alone(): AsyncGenerator<Buffer> {
    yield Buffer.concat([await streamHeader(NO_CHECK), header]);
    size.unpacked = yield* lzma2Chunks(input);
    size.packed = input.position - start;
    yield Buffer.concat([paddingAfter(size.packed), await streamEnd(NO_CHECK, [size])]);
  }
  let given = 0;
  const explain = (): Error => {
    if (hasFilters && given === 0) return unsupported('a filter besides LZMA2', 'xz -d');
    const isTooFar = isNarrowed && given > MAX_DICTIONARY_BYTES / 2;
    return isTooFar ? unsupported('a dictionary of more than 64 MiB', 'xz -d') : damaged();
  };
  for await (const data of decode(alone(), explain)) {
    check.update(data);
    given += data.length;
    yield data;
  }
  await expect(input, paddingAfter(size.packed));
  const digest = check.digest();
  await expect(input, digest, badChecksum);
  return { ...size, packed: size.packed + digest.length };
}

/** A dictionary is narrowed to the library's limit, which does no harm until the data looks further back. */
async function blockHeader(
  input: ByteReader,
): Promise<{ header: Buffer; isNarrowed: boolean; hasFilters: boolean }> {
  const [words = 0, flags = 0] = await input.peek(2);
  const fields = Buffer.from(await input.peek(4 * words));
  await expect(input, await withCrc(fields));
  const dictionaryAt = fields.lastIndexOf(LZMA2_FILTER) + LZMA2_FILTER.length;
  const isNarrowed = (fields[dictionaryAt] ?? 0) > MAX_DICTIONARY;
  if (isNarrowed) fields[dictionaryAt] = MAX_DICTIONARY;
  return { header: await withCrc(fields), isNarrowed, hasFilters: (flags & 3) > 0 };
}

/** A block's data as it stands. Each chunk opens with its sizes; their unpacked sum is returned. */
async function* lzma2Chunks(input: ByteReader): AsyncGenerator<Buffer, number> {
  for (let unpacked = 0; ;) {
    // Even the zero that ends the chunks has an index after it.
    const head = await input.peek(5);
    if (head.length < 5) throw cutOff();
    const control = head.readUInt8();
    if (control === 0) {
      yield await input.read(1);
      return unpacked;
    }
    const isStored = control < 0x80;
    const size = (isStored ? 0 : (control & 0x1f) << 16) + head.readUInt16BE(1) + 1;
    unpacked += size;
    yield* input.take(isStored ? 3 + size : (control >= 0xc0 ? 6 : 5) + head.readUInt16BE(3) + 1);
  }
}

/** Fails as its source does, or else with what `explain` gives. */
async function* decode(source: AsyncIterable<Buffer>, explain: () => Error): AsyncGenerator<Buffer> {
  let isWanted = true;
  let failure: Error | undefined;
  async function* fed(): AsyncGenerator<Buffer> {
    for await (const chunk of untilFailure(source, (error) => (failure = error as Error))) {
      if (!isWanted) return;
      yield chunk;
    }
  }
  const output = new XzReadableStream(ReadableStream.from(fed()));
  try {
    for await (const { buffer, byteOffset, length } of output.values({ preventCancel: true }))
      yield Buffer.from(buffer, byteOffset, length);
  } catch {
    throw failure ?? explain();
  } finally {
    // Cancelling frees memory that a read under way still uses, so the stream is starved instead.
    isWanted = false;
    await drain(untilFailure(output.values()));
  }
}

async function expect(input: ByteReader, expected: Buffer, mismatch = damaged): Promise<void> {
  const found = await input.read(expected.length);
  if (found.length < expected.length) throw cutOff();
  if (!found.equals(expected)) throw mismatch();
}

function littleEndian(crc: IHasher): Check {
  return { update: (data) => crc.update(data), digest: () => Buffer.from(crc.digest('binary')).reverse() };
}
