// A file or standard input, as the command line reads it.
import { createWriteStream, fstatSync, rmSync } from 'node:fs';
import { mkdtemp, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../words/user-error';
import { blockingFileChunks, describeFileError, fileChunks } from './file-chunks';
import { checkSize } from './log-input';

export interface LogSource {
  readonly name: string;
  /** Unknown for a pipe, which also can be read only once. */
  readonly size: number | undefined;
  chunks(): AsyncIterable<Buffer>;
}

export async function openSource(path: string): Promise<LogSource> {
  if (path === '-') return standardInput();
  try {
    const stats = await stat(path);
    checkSize(path, stats.size);
    return fileSource(path, path, stats.isFile() ? stats.size : undefined);
  } catch (error) {
    throw describeFileError(path, error);
  }
}

/** The same bytes as a source that can be read twice. A pipe is spooled to a private temporary file. */
export async function rereadable(source: LogSource): Promise<LogSource> {
  if (source.size !== undefined) return source;
  const folder = await mkdtemp(join(tmpdir(), 'kube-klog-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(signal === 'SIGINT' ? 130 : 143));
  const path = join(folder, 'input');
  let size = 0;
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const chunk of source.chunks()) {
      checkSize(source.name, (size += chunk.length));
      yield Buffer.from(chunk);
    }
  }
  await pipeline(copies, createWriteStream(path));
  return fileSource(source.name, path, size);
}

function fileSource(name: string, path: string, size: number | undefined): LogSource {
  return {
    name,
    size,
    chunks: () => withFileErrors(name, size === undefined ? fileChunks(path) : blockingFileChunks(path)),
  };
}

function standardInput(): LogSource {
  const name = 'Standard input';
  if (process.stdin.isTTY) throw new UserError(`${name} is a terminal: pipe a log into it, or name a file.`);
  checkSize(name, fstatSync(0).size);
  return {
    name,
    size: undefined,
    chunks: () => withFileErrors(name, process.stdin as AsyncIterable<Buffer>),
  };
}

async function* withFileErrors(
  name: string,
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<Buffer> {
  try {
    yield* chunks;
  } catch (error) {
    throw describeFileError(name, error);
  }
}
