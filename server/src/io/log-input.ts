// Raw bytes in, UTF-8 out: gzip, UTF-16 and the size limit.
import { Utf8Transcoder } from '../scan/encoding';
import { UserError } from '../words/user-error';
import { Gunzip, isGzip } from './gunzip';

const MAX_LOG_BYTES = 16 * 1024 ** 3;
const HEAD_BYTES = 512;

const OTHER_FORMATS: readonly (readonly [magic: string, name: string])[] = [
  ['PK\x03\x04', 'a zip archive'],
  ['\x28\xb5\x2f\xfd', 'compressed with zstd'],
  ['\xfd7zXZ', 'compressed with xz'],
  ['BZh', 'compressed with bzip2'],
];

export function checkSize(name: string, bytes: number): void {
  if (bytes > MAX_LOG_BYTES)
    throw new UserError(
      `${name} is larger than the limit of 16 GiB of text: split it, for example with "split -C 8G".`,
    );
}

export class LogInput {
  /** Before decompression. */
  bytesRead = 0;
  private textBytes = 0;
  private head = '';
  private firstByte: Buffer | undefined;
  private gunzip: Gunzip | undefined;
  private readonly transcoder = new Utf8Transcoder();

  constructor(private readonly name: string) {}

  get isCompressed(): boolean {
    return this.gunzip !== undefined;
  }

  /** What a reader should know about how far the input could be read. */
  get notices(): string[] {
    const damage = this.gunzip?.damage;
    return damage ? [`${this.name} is a gzip file that is ${damage}; it was read as far as it goes.`] : [];
  }

  /** May be called again with what has been appended since. */
  async *decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const raw of chunks) {
      const isUndecided = this.bytesRead < 2;
      const chunk = this.firstByte ? Buffer.concat([this.firstByte, raw]) : raw;
      this.bytesRead += raw.length;
      // A pipe can deliver gzip's two-byte mark in halves.
      this.firstByte = this.bytesRead === 1 && chunk[0] === 0x1f ? Buffer.from(chunk) : undefined;
      if (isUndecided && isGzip(chunk)) this.gunzip = new Gunzip();
      if (this.gunzip) for await (const inflated of this.gunzip.write(chunk)) yield this.toText(inflated);
      else if (!this.firstByte) yield this.toText(chunk);
    }
    if (this.gunzip) for await (const inflated of this.gunzip.end()) yield this.toText(inflated);
  }

  /** Why no record was found in the input. */
  explainEmptiness(): UserError {
    const { name, head } = this;
    const format = OTHER_FORMATS.find(([magic]) => head.startsWith(magic))?.[1];
    if (format) return new UserError(`${name} is ${format}: unpack it first (only gzip is read directly).`);
    if (this.gunzip?.damage)
      return new UserError(
        `${name} is a gzip file that is ${this.gunzip.damage} before its first klog record.`,
      );
    if (this.textBytes <= HEAD_BYTES && head.trim() === '' && this.transcoder.end().length === 0)
      return new UserError(`${name} is empty.`);
    if (/^\s*\[\s*\{/.test(head))
      return new UserError(`${name} is a JSON array: give one object a line, as "jq -c '.[]'" does.`);
    // eslint-disable-next-line no-control-regex -- text has none of these
    if (/[\x00-\x06\x0e-\x19]/.test(head)) return new UserError(`${name} is a binary file, not a klog log.`);
    return new UserError(
      `${name} is not a klog log: no line has a header like "I0314 09:26:53.589793 1 main.go:20]" or is a klog JSON record.`,
    );
  }

  private toText(bytes: Buffer): Buffer {
    const utf8 = this.transcoder.write(bytes);
    this.textBytes += utf8.length;
    checkSize(this.name, this.textBytes);
    if (this.head.length < HEAD_BYTES) this.head += utf8.toString('latin1', 0, HEAD_BYTES);
    return utf8;
  }
}
