// A packed file that has to wait on disk may hold Secrets, so it waits under a key that never leaves memory.
import { createCipheriv, randomBytes, type Cipher } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { TemporaryFolder } from '../temporary-folder';

export interface SealedCopy {
  readonly size: number;
  /** `end` is exclusive. */
  bytes(start?: number, end?: number): AsyncIterable<Buffer>;
  remove(): Promise<void>;
}

const CIPHER_BLOCK_BYTES = 16;

export async function saveSealed(folder: TemporaryFolder, bytes: AsyncIterable<Buffer>): Promise<SealedCopy> {
  const key = randomBytes(32);
  let size = 0;
  async function* sealed(): AsyncGenerator<Buffer> {
    const cipher = cipherAt(key, 0);
    for await (const chunk of bytes) {
      size += chunk.length;
      yield cipher.update(chunk);
    }
  }
  const path = await folder.save(sealed());
  return {
    size,
    async *bytes(start = 0, end = size) {
      const cipher = cipherAt(key, start);
      if (start < end)
        for await (const chunk of createReadStream(path, { start, end: end - 1 }))
          yield cipher.update(chunk as Buffer);
    },
    remove: () => rm(path),
  };
}

/** Counter mode can start at any byte, and undoes itself. */
function cipherAt(key: Buffer, offset: number): Cipher {
  const counter = Buffer.alloc(CIPHER_BLOCK_BYTES);
  counter.writeBigUInt64BE(BigInt(Math.floor(offset / CIPHER_BLOCK_BYTES)), 8);
  const cipher = createCipheriv('aes-256-ctr', key, counter);
  cipher.update(Buffer.alloc(offset % CIPHER_BLOCK_BYTES));
  return cipher;
}
