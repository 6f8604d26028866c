import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { slices, type ByteReader } from '../reading/byte-streams';
import { badChecksum, cutOff, damaged } from '../reading/unpack-error';

/** What one slice unpacks to is held in memory: up to 1,000 times its size. */
const SLICE_BYTES = 64 * 1024;
const END_BYTES = 64;

export async function* gunzip(input: ByteReader): AsyncGenerator<Buffer> {
  try {
    do yield* untilPadding(input);
    while (await input.skipZeros());
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw cutOff();
    if (code === 'Z_DATA_ERROR') throw /(?:data|length) check/.test(message) ? badChecksum() : damaged();
    throw error;
  }
}

/** zlib goes on from one member to the next, but stops at zeros between them. */
async function* untilPadding(input: ByteReader): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  const zlib = createGunzip({ chunkSize: SLICE_BYTES }).on('data', (data: Buffer) => output.push(data));
  let wake = (): void => undefined;
  const ended = finished(zlib).finally(() => wake());
  ended.catch(() => undefined);
  try {
    for await (const chunk of input.take()) {
      const before = zlib.bytesWritten;
      let offered = 0;
      for (const slice of slicesWithEndApart(chunk)) {
        await new Promise<void>((resolve) => zlib.write(slice, (wake = () => resolve())));
        yield* output.splice(0);
        if (zlib.errored) throw zlib.errored;
        const used = zlib.bytesWritten - before;
        if (used < (offered += slice.length)) return input.putBack(chunk.subarray(used));
      }
    }
    zlib.end();
    await ended;
    yield* output;
  } finally {
    zlib.destroy();
  }
}

/** zlib drops what a write has inflated if that write also meets a bad checksum, or text after the gzip. */
function* slicesWithEndApart(chunk: Buffer): Generator<Buffer> {
  const end = Math.max(0, chunk.length - END_BYTES);
  yield* slices(chunk.subarray(0, end), SLICE_BYTES);
  yield* slices(chunk.subarray(end), 4);
}
