import { createGunzip } from 'node:zlib';

/** Gzip can inflate a thousandfold, so small pieces keep memory small. */
const PIECE_BYTES = 16 * 1024;
/** zlib drops the output of the write that fails, so the end, where the checksum is, goes in tiny writes. */
const END_BYTES = 256;
const END_PIECE_BYTES = 2;

export function isGzip(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Inflates a stream, and keeps everything that came before any damage. */
export class Gunzip {
  /** Set once the stream has turned out to be cut off or corrupt. */
  damage: 'cut off' | 'damaged' | undefined;
  private readonly stream = createGunzip({ chunkSize: 128 * 1024 });
  private readonly output: Buffer[] = [];
  private heldBack: Buffer = Buffer.alloc(0);
  private wake: (() => void) | undefined;

  constructor() {
    this.stream.on('data', (chunk: Buffer) => this.output.push(chunk));
    this.stream.on('error', (error: NodeJS.ErrnoException) => {
      this.damage = error.code === 'Z_BUF_ERROR' ? 'cut off' : 'damaged';
    });
    this.stream.on('close', () => this.wake?.());
  }

  async *write(chunk: Buffer): AsyncGenerator<Buffer> {
    const bytes = Buffer.concat([this.heldBack, chunk]);
    this.heldBack = bytes.subarray(-END_BYTES);
    yield* this.inflate(bytes.subarray(0, -END_BYTES), PIECE_BYTES);
  }

  async *end(): AsyncGenerator<Buffer> {
    yield* this.inflate(this.heldBack, END_PIECE_BYTES);
    if (!this.stream.closed) await this.settle(() => this.stream.end());
    yield* this.output.splice(0);
  }

  private async *inflate(bytes: Buffer, pieceBytes: number): AsyncGenerator<Buffer> {
    for (let offset = 0; offset < bytes.length && !this.stream.destroyed; offset += pieceBytes) {
      await this.settle((done) => this.stream.write(bytes.subarray(offset, offset + pieceBytes), done));
      yield* this.output.splice(0);
    }
  }

  /** Waits for an operation, or for the stream to close under it. */
  private settle(operation: (done: () => void) => void): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      operation(resolve);
    });
  }
}
