// The text of a bundle's file, for an editor that cannot read it by itself.
import type { BundleFile } from '../../sources/bundle-file';
import { LogDecoder } from '../../sources/log-decoder';
import { readFileBytes } from '../../sources/log-source';

/** Above 50 MiB the editor hides a document from extensions. */
export const MAX_ENTRY_LENGTH = 40 * 1024 * 1024;
export const LINES_PER_PART = 50_000;

const SNIFFED_BYTES = 16 * 1024;
const CUT_NOTE = '\n-- The rest is too large for the editor. Filter the bundle to see its records.\n';

/** A gzip file's text is measured only as far as the editor could show it. */
export async function measure(file: BundleFile): Promise<{ isCompressed: boolean; textBytes: number }> {
  const decoder = new LogDecoder(file.path);
  await decoder.decode(
    readFileBytes(file.diskPath, 0, Math.min(file.size, SNIFFED_BYTES)),
    () => decoder.isCompressed && decoder.textBytes <= MAX_ENTRY_LENGTH,
  );
  const { isCompressed, textBytes } = decoder;
  return { isCompressed, textBytes: isCompressed ? textBytes : file.size };
}

/** All of it, or the part that begins at a line. */
export async function entryText(file: BundleFile, firstLine: number | undefined): Promise<string> {
  const [from, to] = firstLine === undefined ? [0, Infinity] : [firstLine, firstLine + LINES_PER_PART];
  let [text, line, endedOnCarriageReturn] = ['', 0, false];
  await new LogDecoder(file.path).decode(readFileBytes(file.diskPath), (piece) => {
    const fresh = endedOnCarriageReturn ? piece.replace(/^\n/, '') : piece;
    if (piece) endedOnCarriageReturn = piece.endsWith('\r');
    const lines = fresh.split(/\r\n?|\n/);
    const kept = lines.slice(Math.max(0, from - line), Math.max(0, to - line));
    text += kept.join('\n');
    line += lines.length - 1;
    return line < to && text.length <= MAX_ENTRY_LENGTH;
  });
  return text.length > MAX_ENTRY_LENGTH ? text.slice(0, MAX_ENTRY_LENGTH) + CUT_NOTE : text;
}
