import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import QuickLRU from 'quick-lru';
import { messageOf, UserError } from '../user-error';
import { TemporaryFolder } from './temporary-folder';

const PAGE_BYTES = 16 * 1024;
/** A merge reads from as many places as it has logs. */
const CACHED_PAGES = 1024;
const MAX_UNWRITTEN_LENGTH = 256 * 1024;

/** Texts that wait in one private file, to be read back in any order once all have been added. */
export class Spool {
  /** Where each text begins, and where the last one ends. */
  private readonly offsets = [0];
  private readonly pages = new QuickLRU<number, Buffer>({ maxSize: CACHED_PAGES });
  private unwritten = '';

  private constructor(
    private readonly folder: TemporaryFolder,
    private readonly descriptor: number,
  ) {}

  static async open(): Promise<Spool> {
    const folder = new TemporaryFolder();
    return new Spool(folder, openSync(await folder.save([]), 'r+'));
  }

  add(text: string): void {
    this.offsets.push((this.offsets.at(-1) ?? 0) + Buffer.byteLength(text));
    if ((this.unwritten += text).length > MAX_UNWRITTEN_LENGTH) this.flush();
  }

  textAt(index: number): string {
    if (this.unwritten) this.flush();
    const [from = 0, to = 0] = this.offsets.slice(index, index + 2);
    const pieces: Buffer[] = [];
    for (let start = from - (from % PAGE_BYTES); start < to; start += PAGE_BYTES)
      pieces.push(this.pageAt(start).subarray(Math.max(0, from - start), to - start));
    return Buffer.concat(pieces).toString();
  }

  dispose(): void {
    closeSync(this.descriptor);
    this.folder.dispose();
  }

  private flush(): void {
    try {
      writeFileSync(this.descriptor, this.unwritten);
      this.unwritten = '';
    } catch (error) {
      throw new UserError(`A temporary file cannot be written: ${messageOf(error)}.`);
    }
  }

  private pageAt(start: number): Buffer {
    let page = this.pages.get(start);
    if (!page) {
      this.pages.set(start, (page = Buffer.allocUnsafe(PAGE_BYTES)));
      readSync(this.descriptor, page, 0, PAGE_BYTES, start);
    }
    return page;
  }
}
