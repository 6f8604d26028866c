export type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;

export interface Peeked {
  /** As long as was asked for, unless the bytes end sooner. */
  readonly head: Buffer;
  /** All of them, from the start. */
  readonly bytes: AsyncIterable<Buffer>;
}

const ZEROS = Buffer.alloc(64 * 1024);

/** Reads a stream of chunks by the byte. Whoever makes one closes it. */
export class ByteReader {
  /** How many bytes have been taken. */
  position = 0;
  private readonly chunks: AsyncIterator<Buffer> | Iterator<Buffer>;
  private readonly unread: Buffer[] = [];

  constructor(source: Bytes) {
    this.chunks = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  }

  /** Fewer only where the stream ends. A loop over them may stop early, and leaves the rest. */
  async *take(length = Infinity): AsyncGenerator<Buffer> {
    const end = this.position + length;
    while (this.position < end) {
      const chunk = this.unread.pop() ?? ((await this.chunks.next()).value as Buffer | undefined);
      if (!chunk) return;
      const part = chunk.subarray(0, end - this.position);
      if (part.length < chunk.length) this.unread.push(chunk.subarray(part.length));
      this.position += part.length;
      if (part.length > 0) yield part;
    }
  }

  async read(length: number): Promise<Buffer> {
    const parts: Buffer[] = [];
    for await (const part of this.take(length)) parts.push(part);
    return joined(parts);
  }

  async peek(length: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of this.take()) {
      chunks.push(chunk);
      if ((size += chunk.length) >= length) break;
    }
    for (const chunk of chunks.toReversed()) this.putBack(chunk);
    return joined(chunks).subarray(0, length);
  }

  putBack(bytes: Buffer): void {
    this.unread.push(bytes);
    this.position -= bytes.length;
  }

  /** Returns whether anything follows them. */
  async skipZeros(): Promise<boolean> {
    for await (const chunk of this.take()) {
      if (isAllZeros(chunk)) continue;
      this.putBack(chunk.subarray(chunk.findIndex((byte) => byte !== 0)));
      return true;
    }
    return false;
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }
}

function joined(parts: readonly Buffer[]): Buffer {
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}

/** Lets `use` see the first bytes before it reads any, and closes the source afterwards. */
export async function peek<T>(
  source: Bytes,
  length: number,
  use: (peeked: Peeked) => T | Promise<T>,
): Promise<T> {
  const reader = new ByteReader(source);
  try {
    const head = await reader.peek(length);
    return await use({ head, bytes: { [Symbol.asyncIterator]: () => reader.take() } });
  } finally {
    await reader.close();
  }
}

/** Ends where the source fails, so that what came before can still be used. */
export async function* untilFailure<T>(
  source: AsyncIterable<T>,
  onFailure?: (error: unknown) => void,
): AsyncGenerator<T> {
  try {
    yield* source;
  } catch (error) {
    onFailure?.(error);
  }
}

/** Reads on for the sake of a checksum, or of what follows. */
export async function drain(bytes: AsyncIterable<Uint8Array>, limit = Infinity): Promise<void> {
  let size = 0;
  for await (const { length } of bytes) if ((size += length) > limit) return;
}

export function* slices(chunk: Buffer, length: number): Generator<Buffer> {
  for (let offset = 0; offset < chunk.length; offset += length) yield chunk.subarray(offset, offset + length);
}

export function* zeros(length: number): Generator<Buffer> {
  for (let left = length; left > 0; left -= ZEROS.length) yield ZEROS.subarray(0, left);
}

export function isAllZeros(bytes: Buffer): boolean {
  for (const slice of slices(bytes, ZEROS.length))
    if (!slice.equals(ZEROS.subarray(0, slice.length))) return false;
  return true;
}

export async function* withoutLeadingZeros(bytes: Bytes): AsyncGenerator<Buffer> {
  const reader = new ByteReader(bytes);
  try {
    await reader.skipZeros();
    yield* reader.take();
  } finally {
    await reader.close();
  }
}
