const SNIFFED_BYTES = 4;
const NO_BYTES: Buffer = Buffer.alloc(0);

/** Turns a file's bytes into UTF-8 without a byte order mark, a chunk at a time. */
export class Utf8Transcoder {
  private head: Buffer | undefined = NO_BYTES;
  private utf16: InstanceType<typeof TextDecoder> | undefined;

  write(chunk: Buffer): Buffer {
    if (!this.head) return this.transcode(chunk);
    const head = this.head.length === 0 ? chunk : Buffer.concat([this.head, chunk]);
    if (head.length < SNIFFED_BYTES) {
      this.head = Buffer.from(head);
      return NO_BYTES;
    }
    this.head = undefined;
    const encoding = utf16EncodingOf(head);
    if (encoding) this.utf16 = new TextDecoder(encoding);
    const hasUtf8Mark = head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf;
    return this.transcode(hasUtf8Mark ? head.subarray(3) : head);
  }

  /** What was held back because the input was too short to judge. */
  end(): Buffer {
    return this.head ?? NO_BYTES;
  }

  private transcode(chunk: Buffer): Buffer {
    return this.utf16 ? Buffer.from(this.utf16.decode(chunk, { stream: true })) : chunk;
  }
}

function utf16EncodingOf([first, second, third, fourth]: Buffer): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // A tail of a UTF-16 file has no mark, but every other byte of its ASCII is zero.
  if (first && !second && third && !fourth) return 'utf-16le';
  if (!first && second && !third && fourth) return 'utf-16be';
  return undefined;
}
