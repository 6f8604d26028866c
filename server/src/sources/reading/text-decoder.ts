import { StringDecoder } from 'node:string_decoder';

const MARKS = [
  ['utf-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['utf-16le', Buffer.of(0xff, 0xfe)],
  ['utf-16be', Buffer.of(0xfe, 0xff)],
] as const;

/** UTF-8, unless a byte order mark says otherwise. A log may quote a page that names its own character set. */
export function textDecoder(): (chunk: Buffer) => string {
  let start = Buffer.alloc(0);
  let decode: ((chunk: Buffer) => string) | undefined;
  return (chunk) => {
    if (decode) return decode(chunk);
    start = Buffer.concat([start, chunk]);
    const [encoding, mark] =
      MARKS.find(([, one]) => start.subarray(0, one.length).equals(one.subarray(0, start.length))) ?? [];
    if (mark && start.length < mark.length) return '';
    decode = decoderOf(encoding);
    return decode(start.subarray(mark?.length));
  };
}

function decoderOf(encoding = 'utf-8'): (chunk: Buffer) => string {
  if (encoding !== 'utf-8') {
    const utf16 = new TextDecoder(encoding);
    return (chunk) => utf16.decode(chunk, { stream: true });
  }
  // On a stream, it is several times as fast as a TextDecoder.
  const utf8 = new StringDecoder();
  return (chunk) => utf8.write(chunk);
}
