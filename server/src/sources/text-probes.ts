// Looks into a file as its reader will: through gzip, and by its byte order mark.
import { Readable } from 'node:stream';
import { peek, untilFailure } from './byte-streams';
import { DECOMPRESSORS } from './decompress';
import { packingOf } from './formats';
import { LogDecoder } from './log-decoder';

export const HEAD_BYTES = 8 * 1024;
const SECTION_START = '==== START logs for container ';

export function isPackedGzip(head: Buffer): Promise<boolean> {
  return peek(
    untilFailure(DECOMPRESSORS.gzip([head])),
    HEAD_BYTES,
    (inner) => packingOf(inner.head) !== undefined,
  );
}

/** Nothing, for a gzip that is damaged before any text. */
export async function textOfHead(head: Buffer): Promise<string | undefined> {
  const decoder = new LogDecoder('A file');
  let text = '';
  await decoder.decode(Readable.from([head]), (piece) => (text += piece).length < HEAD_BYTES);
  return text === '' && decoder.losses.length > 0 ? undefined : text;
}

export async function hasLogSections(bytes: AsyncIterable<Buffer>): Promise<boolean> {
  let window = '';
  let isFound = false;
  await new LogDecoder('A file of objects').decode(bytes, (piece) => {
    window = window.slice(-SECTION_START.length) + piece;
    return !(isFound = window.includes(SECTION_START));
  });
  return isFound;
}
