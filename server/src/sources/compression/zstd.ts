// Drives libzstd, built for WebAssembly. The package's own loop takes no asynchronous input and sees no errors.
import { ZSTDDecoder } from 'zstddec/stream';
import type { ByteReader } from '../reading/byte-streams';
import { badChecksum, cutOff, damaged, unsupported, type UnpackError } from '../reading/unpack-error';

interface Libzstd {
  readonly memory: { readonly buffer: ArrayBuffer };
  malloc(size: number): number;
  free(pointer: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** How many bytes it wants next: zero at the end of a frame, and a negative code for an error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

const BUFFER_BYTES = 128 * 1024;
/** `ZSTD_inBuffer` and `ZSTD_outBuffer` are each a pointer, a size and a position. */
const STRUCT_BYTES = 12;
const POSITION_OFFSET = 8;

const FRAME_MAGIC = 0xfd2fb528;
const SINGLE_SEGMENT = 0x20;
/** The descriptor of 128 MiB, the largest window that libzstd accepts by default. */
const MAX_WINDOW = 17 << 3;
const MAX_WINDOW_BYTES = 128 * 1024 ** 2;

const tooLargeWindow = (): UnpackError => unsupported('a window of more than 128 MiB', 'zstd -d --long=31');
const ERRORS = new Map([
  [-16, tooLargeWindow],
  [-22, badChecksum],
  [-32, () => unsupported('the dictionary that it was compressed with', 'zstd -d -D')],
]);

const libzstd = new Promise<Libzstd>((resolve, reject) => {
  const loader = new ZSTDDecoder();
  const initialise = loader._init.bind(loader);
  loader._init = (source: { instance: { exports: Libzstd } }) => {
    initialise(source);
    resolve(source.instance.exports);
  };
  loader.init().catch(reject);
});

export async function* unzstd(input: ByteReader): AsyncGenerator<Buffer> {
  const zstd = await libzstd;
  const context = zstd.ZSTD_createDCtx();
  const inStruct = zstd.malloc(2 * (STRUCT_BYTES + BUFFER_BYTES));
  const outStruct = inStruct + STRUCT_BYTES + BUFFER_BYTES;
  // The memory moves when it grows.
  const heap = (): Buffer => Buffer.from(zstd.memory.buffer);
  const positionOf = (struct: number): number => heap().readUInt32LE(struct + POSITION_OFFSET);
  const reset = (struct: number, size: number): void =>
    new Uint32Array(zstd.memory.buffer, struct).set([struct + STRUCT_BYTES, size, 0]);

  async function* frame(): AsyncGenerator<Buffer> {
    const isNarrowed = await narrowWindow(input);
    let size = 0;
    // It gets no more than it asks for, since a call that meets a bad checksum gives no output.
    for (let wanted = 1, piece; (piece = await input.read(Math.min(wanted, BUFFER_BYTES))).length > 0;) {
      heap().set(piece, inStruct + STRUCT_BYTES);
      reset(inStruct, piece.length);
      do {
        reset(outStruct, BUFFER_BYTES);
        wanted = zstd.ZSTD_decompressStream(context, outStruct, inStruct);
        if (wanted < 0) throw (ERRORS.get(wanted) ?? damaged)();
        // Past a narrowed window, the data may look further back and get other bytes.
        if ((size += positionOf(outStruct)) > MAX_WINDOW_BYTES && isNarrowed) throw tooLargeWindow();
        yield Buffer.copyBytesFrom(heap(), outStruct + STRUCT_BYTES, positionOf(outStruct));
        if (wanted === 0) return input.putBack(piece.subarray(positionOf(inStruct)));
      } while (positionOf(inStruct) < piece.length || positionOf(outStruct) === BUFFER_BYTES);
    }
    throw cutOff();
  }

  try {
    do yield* frame();
    while (await input.skipZeros());
  } finally {
    zstd.free(inStruct);
    zstd.ZSTD_freeDCtx(context);
  }
}

/** On a pipe, `zstd --long=31` asks for 2 GiB however little it packs. Returns whether the frame asked for too much. */
async function narrowWindow(input: ByteReader): Promise<boolean> {
  const header = Buffer.from(await input.read(6));
  const [flags = 0, window = 0] = header.subarray(4);
  const isTooWide = window > MAX_WINDOW && !(flags & SINGLE_SEGMENT) && header.readUInt32LE() === FRAME_MAGIC;
  input.putBack(isTooWide ? header.fill(MAX_WINDOW, 5) : header);
  return isTooWide;
}
