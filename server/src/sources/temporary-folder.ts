import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UserError } from '../user-error';
import type { Bytes } from './reading/byte-streams';

const live = new Set<TemporaryFolder>();

const PROCESS_LISTENERS = Object.entries({
  exit: () => live.forEach((folder) => folder.dispose()),
  SIGHUP: () => process.exit(129),
  SIGINT: () => process.exit(130),
  SIGTERM: () => process.exit(143),
});

/** A private folder that is made with its first file, and goes at the latest when the process does. */
export class TemporaryFolder {
  private path: string | undefined;
  private fileCount = 0;

  get location(): string {
    return (this.path ??= this.create());
  }

  /** Returns the new file's path. Its name is a number, so no input decides where it is written. */
  async save(bytes: Bytes): Promise<string> {
    try {
      const path = join(this.location, String(this.fileCount++));
      await writeFile(path, bytes);
      return path;
    } catch (error) {
      const { syscall } = error as NodeJS.ErrnoException;
      if (syscall !== 'write' && syscall !== 'mkdtemp') throw error;
      throw new UserError(`A temporary file cannot be written in ${tmpdir()}: ${messageOf(error)}.`);
    }
  }

  dispose(): void {
    if (this.path === undefined) return;
    rmSync(this.path, { recursive: true, force: true, maxRetries: 2 });
    this.path = undefined;
    live.delete(this);
    if (live.size === 0) for (const [event, listener] of PROCESS_LISTENERS) process.off(event, listener);
  }

  private create(): string {
    const path = mkdtempSync(join(tmpdir(), 'kube-klog-'));
    if (live.size === 0) for (const [event, listener] of PROCESS_LISTENERS) process.on(event, listener);
    live.add(this);
    return path;
  }
}
