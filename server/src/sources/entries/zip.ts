import { constants } from 'node:fs';
import { getFileNameLowLevel, openPromise, type Entry as ZipEntry, type ZipFile } from 'yauzl';
import { peek, untilFailure } from '../byte-streams';
import { checkFileCount } from '../limits';
import { entryName, symbolicLink, type Entry } from './entry';

const MAX_LINK_BYTES = 4096;
const METHODS: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'zstd', 95: 'xz' };

export interface Zip {
  readonly entries: readonly Entry[];
  close(): void;
}

/** Gives nothing if the directory at the end of the file is missing. */
export async function openZip(path: string, name: string, onDamage: () => void): Promise<Zip | undefined> {
  // Left to decode the names, the library gives up on the whole archive at the first odd one.
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false }).catch(() => undefined);
  if (!zip) return undefined;
  const entries: Entry[] = [];
  try {
    for await (const entry of untilFailure(zip.eachEntry(), onDamage)) {
      const written = getFileNameLowLevel(
        entry.generalPurposeBitFlag,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      );
      if (!written.endsWith('/')) entries.push(await toEntry(zip, entry, entryName(written), onDamage));
      checkFileCount(name, entries.length);
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return { entries, close: () => zip.close() };
}

async function toEntry(zip: ZipFile, entry: ZipEntry, name: string, onDamage: () => void): Promise<Entry> {
  if (entry.isEncrypted()) return { kind: 'unread', name, reason: 'encrypted', isLoss: true };
  if (!entry.canDecodeFileData()) {
    const method = METHODS[entry.compressionMethod] ?? `zip method ${entry.compressionMethod}`;
    return { kind: 'unread', name, reason: `compressed with ${method}, which is not read`, isLoss: true };
  }
  async function* content(): AsyncGenerator<Buffer> {
    yield* await zip.openReadStreamPromise(entry);
  }
  const bytes = (): AsyncIterable<Buffer> => untilFailure(content(), onDamage);
  const isLink = ((entry.externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;
  return isLink
    ? peek(bytes(), MAX_LINK_BYTES, ({ head }) => symbolicLink(name, head.toString()))
    : { kind: 'file', name, size: entry.uncompressedSize, bytes };
}
