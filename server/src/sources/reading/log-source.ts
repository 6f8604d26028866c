// A file or standard input, as the command line reads it.
import { createReadStream, fstatSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { UserError } from '../../user-error';
import type { BundleFile } from '../bundle-file';
import type { Bytes } from './byte-streams';
import { checkSize, describeFileError } from '../file-errors';

export interface LogSource {
  readonly name: string;
  /** Unknown for a pipe, which also can be read only once. */
  readonly size: number | undefined;
  bytes(): AsyncIterable<Buffer>;
}

const CHUNK_BYTES = 256 * 1024;

/** From an offset, or from wherever a pipe stands. A size, where known, spares small files large buffers. */
export function readFileBytes(path: string, start?: number, size?: number): AsyncIterable<Buffer> {
  return createReadStream(path, { start, highWaterMark: Math.min(size || Infinity, CHUNK_BYTES) });
}

export function bytesOf({
  content,
  diskPath,
  size,
}: Pick<BundleFile, 'content' | 'diskPath' | 'size'>): Bytes {
  return content
    ? [Buffer.from(content.buffer, content.byteOffset, content.length)]
    : readFileBytes(diskPath, undefined, size);
}

export async function openSource(path: string): Promise<LogSource> {
  if (path === '-') return standardInput();
  try {
    const stats = await stat(path);
    checkSize(path, stats.size);
    return { name: path, size: stats.isFile() ? stats.size : undefined, bytes: () => readFileBytes(path) };
  } catch (error) {
    throw describeFileError(path, error);
  }
}

function standardInput(): LogSource {
  const name = 'Standard input';
  if (process.stdin.isTTY) throw new UserError(`${name} is a terminal: pipe a log into it, or name a file.`);
  checkSize(name, fstatSync(0).size);
  return { name, size: undefined, bytes: () => process.stdin };
}
