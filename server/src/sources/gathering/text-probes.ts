// Looks into a file as its reader will: through gzip, and by its byte order mark.
import { Survey } from '../../objects/session/survey';
import { peek, untilFailure, type Bytes } from '../reading/byte-streams';
import { decompress } from '../compression';
import { opensWithHole, packingOf, type Packing } from '../reading/formats';
import { LogDecoder } from '../reading/log-decoder';
import { textDecoder } from '../reading/text-decoder';

export const HEAD_BYTES = 8 * 1024;

export interface Probe {
  /** What must be undone before there is text. A log stays in its gzip, which its reader undoes. */
  readonly packing: Packing | undefined;
  /** How the text opens. */
  readonly text: string;
}

export async function probe(head: Buffer): Promise<Probe> {
  const packing = packingOf(head);
  if (packing && packing !== 'gzip') return { packing, text: '' };
  const inner = packing
    ? await peek(untilFailure(decompress(packing, [head])), HEAD_BYTES, (peeked) => peeked.head)
    : head;
  const hidesText = packingOf(inner) !== undefined || opensWithHole(inner);
  return { packing: hidesText ? packing : undefined, text: textDecoder()(inner) };
}

export async function hasLogLines(bytes: Bytes): Promise<boolean> {
  const survey = new Survey();
  await new LogDecoder('A file of objects').decode(bytes, (piece) => !survey.write(piece).hasLogs);
  return survey.end().hasLogs;
}
