import { ByteReader, type Bytes } from '../reading/byte-streams';
import type { Compression } from '../reading/formats';

type Decompressor = (input: ByteReader) => AsyncIterable<Buffer>;

const DECOMPRESSORS: Record<Compression, () => Promise<Decompressor>> = {
  gzip: async () => (await import('./gzip')).gunzip,
  xz: async () => (await import('./xz')).unxz,
  zstd: async () => (await import('./zstd')).unzstd,
};

/** Reads joined streams to their end and verifies their checksums. It gives all that it can before it fails. */
export async function* decompress(compression: Compression, bytes: Bytes): AsyncGenerator<Buffer> {
  const input = new ByteReader(bytes);
  try {
    yield* (await DECOMPRESSORS[compression]())(input);
  } finally {
    await input.close();
  }
}
