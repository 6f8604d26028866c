// A log's bytes in, its text out, and what to tell the user where that fails.
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { DecodeStream } from 'encoding-sniffer';
import gunzipMaybe from 'gunzip-maybe';
import { UserError } from '../user-error';
import { withEndApart } from './byte-streams';
import { checkSize, describeFileError } from './file-errors';
import { foreignFormatOf, isBinary, MAGIC_BYTES, packingOf } from './formats';
import type { Loss } from './loss';

/** Takes the next piece of text, and returns whether it wants more. */
export type TextSink = (text: string) => boolean;

const HEAD_LENGTH = 512;
/** Longer texts take twice as long to make. */
const PIECE_BYTES = 16 * 1024;
const GZIP_DAMAGE: Record<string, string> = { Z_BUF_ERROR: 'cut off', Z_DATA_ERROR: 'damaged' };

export class LogDecoder {
  /** Before decompression. */
  bytesRead = 0;
  textBytes = 0;
  private magic = Buffer.alloc(0);
  private head = '';
  private damage: string | undefined;
  // Only a byte order mark counts. A log may quote a page that names its own character set.
  private readonly decoder = new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: 3 });

  constructor(private readonly name: string) {}

  get isCompressed(): boolean {
    return packingOf(this.magic) === 'gzip';
  }

  get losses(): Loss[] {
    const message = `${this.name} is a gzip file that is ${this.damage}; it was read as far as it goes.`;
    return this.damage ? [{ path: this.name, message }] : [];
  }

  /**
   * May be called again with what has been appended since. The sink cannot make it wait: text that was
   * waiting in a stream would be lost if the gzip turned out to be damaged.
   */
  async decode(bytes: AsyncIterable<Buffer>, sink: TextSink): Promise<void> {
    const stopper = new AbortController();
    const write = (chunk: Buffer, _: unknown, done: (error?: Error) => void): void => {
      try {
        for (let offset = 0; offset < chunk.length && !stopper.signal.aborted; offset += PIECE_BYTES)
          if (!sink(this.toText(chunk.subarray(offset, offset + PIECE_BYTES)))) stopper.abort();
        done();
      } catch (error) {
        done(error as Error);
      }
    };
    try {
      await pipeline(this.counted(bytes), gunzipMaybe(), new Writable({ write }), { signal: stopper.signal });
    } catch (error) {
      this.damage = GZIP_DAMAGE[(error as NodeJS.ErrnoException).code ?? ''];
      if (!this.damage && !stopper.signal.aborted) throw describeFileError(this.name, error);
    }
  }

  /** Why no record was found in the input. */
  explainEmptiness(): UserError {
    const { name, head, damage } = this;
    const format = foreignFormatOf(this.magic);
    if (format) return new UserError(`${name} is ${format}, which is not read: unpack it first.`);
    const packing = packingOf(this.magic);
    if (packing && packing !== 'gzip') {
      const what =
        packing === 'zip' || packing === 'tar' ? `a ${packing} archive` : `compressed with ${packing}`;
      return new UserError(`${name} is ${what}: open it as a bundle.`);
    }
    if (damage)
      return new UserError(`${name} is a gzip file that is ${damage} before its first klog record.`);
    if (this.textBytes <= HEAD_LENGTH && head.trim() === '') return new UserError(`${name} is empty.`);
    if (/^\s*\[\s*\{/.test(head))
      return new UserError(`${name} is a JSON array: give one object a line, as "jq -c '.[]'" does.`);
    if (isBinary(head)) return new UserError(`${name} is a binary file, not a klog log.`);
    return new UserError(
      `${name} is not a klog log: no line has a header like "I0314 09:26:53.589793 1 main.go:20]" or is a klog JSON record.`,
    );
  }

  private toText(chunk: Buffer): string {
    checkSize(this.name, (this.textBytes += chunk.length));
    this.decoder.write(chunk);
    const text = (this.decoder.read() as string | null) ?? '';
    if (this.head.length < HEAD_LENGTH) this.head += text.slice(0, HEAD_LENGTH);
    return text;
  }

  private async *counted(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      if (this.magic.length < MAGIC_BYTES)
        this.magic = Buffer.concat([this.magic, chunk.subarray(0, MAGIC_BYTES)]);
      this.bytesRead += chunk.length;
      if (!this.isCompressed) yield chunk;
      else yield* withEndApart(chunk);
    }
  }
}
