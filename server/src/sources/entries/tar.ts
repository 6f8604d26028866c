// The library decodes and verifies each header. Its stream would skip sparse entries and drop the end of a cut one.
import { Header } from 'tar/header';
import { ByteReader, drain } from '../reading/byte-streams';
import { cutOff, UnpackError } from '../reading/unpack-error';
import { entryName, SPECIAL_FILE, symbolicLink, type Entry } from './entry';
import { BLOCK_BYTES, sparseMapOf, withHoles, type PaxRecords } from './tar-sparse';

const MAX_EXTENSION_BYTES = 1024 * 1024;
const TYPE_OFFSET = 156;
/** A directory, a volume's label, a list of a directory's files, and the settings of the whole archive. */
const NO_ENTRY = '5VDg';
/** A link, a device, a directory and a FIFO have no data, whatever size they give. */
const NO_DATA = '123456';
const FILE = '0\x007S';
const GNU_LONG_NAMES: Partial<Record<string, string>> = { L: 'path', K: 'linkpath' };

/** It reads past the zeros that end an archive, as another may be joined to it, and past a damaged header. */
export async function* tarEntries(
  source: AsyncIterable<Buffer>,
  onDamage: (error: UnpackError) => void,
): AsyncGenerator<Entry> {
  const input = new ByteReader(source);
  let records: PaxRecords = [];
  let hasEnded = false;
  try {
    for (let block; (block = await input.read(BLOCK_BYTES)).length === BLOCK_BYTES;) {
      const pax = Object.fromEntries(records);
      const header = headerOf(block, pax.path);
      hasEnded = header?.nullBlock ?? false;
      if (!header?.cksumValid) {
        if (!hasEnded) onDamage(new UnpackError('is damaged: a file in it is lost with its header'));
        records = [];
        continue;
      }
      const type = header.type === 'Directory' ? '5' : block.toString('latin1', TYPE_OFFSET, TYPE_OFFSET + 1);
      if ('xXLK'.includes(type)) {
        records = [...records, ...(await extensionOf(type, header.size ?? 0, input))];
        continue;
      }
      const name = entryName(pax['GNU.sparse.name'] ?? pax.path ?? header.path ?? '');
      const link = pax.linkpath ?? header.linkpath ?? '';
      const stored = NO_DATA.includes(type) ? 0 : Number(pax.size) || (header.size ?? 0);
      const { map, end } = await sparseMapOf({ type, block, records, stored }, input);
      const data = (): AsyncIterable<Buffer> => input.take(end - input.position);
      if (FILE.includes(type))
        yield {
          kind: 'file',
          name,
          size: map?.size ?? stored,
          bytes: map ? () => withHoles(map, data()) : data,
        };
      else if (type === '2') yield symbolicLink(name, link);
      else if (type === '1') yield { kind: 'link', name, target: entryName(link), isSymbolic: false };
      else if (!NO_ENTRY.includes(type))
        yield { kind: 'unread', name, reason: SPECIAL_FILE, isLoss: stored > 0 };
      await skipToBlockAfter(end, input);
      records = [];
    }
    if (!hasEnded) onDamage(cutOff());
  } finally {
    await input.close();
  }
}

/** The header holds the start of a long name, which would make a folder of it if it ended in a slash. */
function headerOf(block: Buffer, longName: string | undefined): Header | undefined {
  try {
    return new Header(block, 0, { path: longName });
  } catch {
    // A number in it is out of range.
    return undefined;
  }
}

/** What an entry of its own says about the next one. */
async function extensionOf(type: string, size: number, input: ByteReader): Promise<PaxRecords> {
  const end = input.position + size;
  const text = (await input.read(Math.min(size, MAX_EXTENSION_BYTES))).toString();
  await skipToBlockAfter(end, input);
  const key = GNU_LONG_NAMES[type];
  if (key) return [[key, text.split('\0', 1).join()]];
  return [...text.matchAll(/^\d+ ([\w.]+)=(.*)$/gm)].map(([, name = '', value = '']) => [name, value]);
}

function skipToBlockAfter(end: number, input: ByteReader): Promise<void> {
  return drain(input.take(Math.ceil(end / BLOCK_BYTES) * BLOCK_BYTES - input.position));
}
