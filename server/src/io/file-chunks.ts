import { closeSync, openSync, readSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { messageOf, UserError } from '../words/user-error';

const CHUNK_BYTES = 1024 * 1024;
/** Small enough to stay in the processor's cache while it is scanned. */
const BLOCKING_CHUNK_BYTES = 128 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a directory: name a log file in it',
  EACCES: 'cannot be read: permission denied',
};

export function describeFileError(name: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''];
  return new UserError(`${name} ${reason ?? `cannot be read: ${messageOf(error)}`}.`);
}

/**
 * A file's bytes, from an offset or from wherever a pipe stands. Each chunk is valid until the next
 * is asked for, and that one is being read meanwhile.
 */
export async function* fileChunks(path: string, start?: number): AsyncGenerator<Buffer> {
  const file = await open(path, 'r');
  let [current, spare] = [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)];
  let offset = start;
  let reading = readInto(file, current, offset);
  try {
    for (let chunk; (chunk = await reading).length > 0; [current, spare] = [spare, current]) {
      if (offset !== undefined) offset += chunk.length;
      reading = readInto(file, spare, offset);
      // A failure is raised where the read is awaited.
      reading.catch(() => undefined);
      yield chunk;
    }
  } finally {
    await file.close();
  }
}

/** Faster, for a process that has nothing else to do. Each chunk is valid until the next is asked for. */
export function* blockingFileChunks(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(BLOCKING_CHUNK_BYTES);
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

async function readInto(file: FileHandle, buffer: Buffer, offset: number | undefined): Promise<Buffer> {
  const { bytesRead } = await file.read(buffer, 0, buffer.length, offset ?? null);
  return buffer.subarray(0, bytesRead);
}
