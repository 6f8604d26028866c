// Goes through folders and archives, and copies out of the archives what is worth reading.
import { rm } from 'node:fs/promises';
import { UserError } from '../user-error';
import { peek, untilFailure, type Peeked } from './byte-streams';
import { DECOMPRESSORS } from './decompress';
import {
  isClutter,
  type DiskFile,
  type Entry,
  type FileEntry,
  type LinkEntry,
  type UnreadEntry,
} from './entries/entry';
import { reasonOfFileError } from './file-errors';
import { packingOf, type Packing } from './formats';
import type { Inventory } from './inventory';
import { MAX_ARCHIVE_DEPTH, MAX_OBJECTS_BYTES, TOO_DEEP, TOO_MANY_OBJECTS } from './limits';
import { addLinks } from './links';
import { readFileBytes } from './log-source';
import { fullPathOf, nameOf, siteOf, type Site } from './site';
import type { TemporaryFolder } from './temporary-folder';
import { hasLogSections, HEAD_BYTES, isPackedGzip } from './text-probes';
import { judgeHead, reasonToSkipPath } from './triage';

export interface ListingOptions {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((bytesUnpacked: number) => void) | undefined;
}

interface Content extends Peeked {
  readonly size?: number | undefined;
  readonly onDisk?: DiskFile | undefined;
}

/** An archive may be compressed, and a download may have compressed it again. */
const MAX_COMPRESSIONS = 2;

export class Gatherer {
  private readonly postponed: (() => Promise<void>)[] = [];
  private readonly seenOnDisk = new Map<string, string>();
  private bytesUnpacked = 0;

  constructor(
    private readonly inventory: Inventory,
    private readonly copies: TemporaryFolder,
    private readonly options: ListingOptions,
  ) {}

  async addEntries(parent: Site, entries: AsyncIterable<Entry> | readonly Entry[]): Promise<void> {
    const links: LinkEntry[] = [];
    for await (const entry of entries) {
      this.options.signal?.throwIfAborted();
      if (isClutter(entry.name)) continue;
      const site = siteOf(parent, entry.name);
      this.inventory.meet(site);
      if (entry.kind === 'link') links.push(entry);
      else if (entry.kind === 'unread') this.addUnread(site, entry);
      else
        await this.addFile(site, entry).catch((error: unknown) =>
          this.inventory.loseWhole(site, reasonOfFileError(error)),
        );
    }
    addLinks(this.inventory, parent, links);
  }

  async addFile(site: Site, { size, onDisk, bytes }: FileEntry): Promise<void> {
    const reason = reasonToSkipPath(site, onDisk?.target);
    if (reason) return this.skip(site, reason);
    if (!onDisk || !this.seenOnDisk.has(onDisk.identity)) this.inventory.checkRoomFor(size ?? 0);
    await peek(bytes(), HEAD_BYTES, (content) => this.addContent(site, { ...content, size, onDisk }, 0));
  }

  /** Unpacks what had to wait for the archive around it. */
  async finish(): Promise<void> {
    for (const work of this.postponed) await work();
  }

  private addUnread(site: Site, { reason, isLoss }: UnreadEntry): void {
    const reasonAnyway = reasonToSkipPath(site);
    if (isLoss && !reasonAnyway) this.inventory.loseWhole(site, reason);
    else this.skip(site, reasonAnyway ?? reason);
  }

  private async addContent(site: Site, content: Content, compressions: number): Promise<void> {
    const packing = packingOf(content.head);
    // A log stays in its gzip, which its reader undoes.
    if (!packing || (packing === 'gzip' && !(await isPackedGzip(content.head))))
      return this.addText(site, content);
    const isArchive = packing === 'tar' || packing === 'zip';
    if (isArchive ? site.depth >= MAX_ARCHIVE_DEPTH : compressions >= MAX_COMPRESSIONS)
      return this.inventory.loseWhole(site, TOO_DEEP);
    const original = this.firstPathOf(site, content.onDisk);
    if (original === site.path) return;
    if (original !== undefined) return this.skip(site, `a copy of ${original}`);
    // A zip is read from its end, and only one xz stream can be open at a time.
    const needsFile = packing === 'zip' || (packing === 'xz' && site.depth + compressions > 0);
    if (!needsFile || content.onDisk)
      return this.unpack(site, packing, content.bytes, compressions, content.onDisk?.path);
    const { diskPath } = await this.copy(content.bytes);
    this.postponed.push(async () => {
      await peek(readFileBytes(diskPath), 1, ({ bytes }) =>
        this.unpack(site, packing, bytes, compressions, diskPath),
      );
      await rm(diskPath);
    });
  }

  private async unpack(
    site: Site,
    packing: Packing,
    bytes: AsyncIterable<Buffer>,
    compressions: number,
    diskPath = '',
  ): Promise<void> {
    const onDamage = (): void =>
      this.inventory.lose(site, 'is damaged or cut off; it was read as far as it goes');
    const inside = { ...site, depth: site.depth + 1 };
    if (packing === 'zip') return this.addZip(inside, diskPath, onDamage);
    if (packing === 'tar') {
      const { tarEntries } = await import('./entries/tar');
      return this.addEntries(inside, tarEntries(this.untilAborted(bytes), onDamage));
    }
    await peek(untilFailure(DECOMPRESSORS[packing](bytes), onDamage), HEAD_BYTES, (content) =>
      this.addContent(site, content, compressions + 1),
    );
  }

  private async addZip(site: Site, diskPath: string, onDamage: () => void): Promise<void> {
    const { openZip } = await import('./entries/zip');
    const zip = await openZip(diskPath, nameOf(site), onDamage);
    if (!zip) {
      const what = 'a zip archive that is damaged or cut off before its list of files';
      if (site.named === 'alone')
        throw new UserError(`${nameOf(site)} is ${what}: fetch it again, or mend it with "zip -FF".`);
      return this.inventory.loseWhole(site, what);
    }
    try {
      const sizes = zip.entries.map((entry) =>
        entry.kind === 'file' && !reasonToSkipPath(siteOf(site, entry.name)) ? (entry.size ?? 0) : 0,
      );
      this.inventory.checkRoomFor(sizes.reduce((sum, size) => sum + size, 0));
      await this.addEntries(site, zip.entries);
    } finally {
      zip.close();
    }
  }

  private async addText(site: Site, { head, bytes, size, onDisk }: Content): Promise<void> {
    const verdict = await judgeHead(site, head);
    if (!verdict) return;
    if ('reason' in verdict) return this.skip(site, verdict.reason);
    if (verdict.role === 'objects' && !verdict.mayHoldLogs && (size ?? 0) > MAX_OBJECTS_BYTES)
      return this.inventory.loseWhole(site, TOO_MANY_OBJECTS);
    const file = onDisk ? { diskPath: onDisk.path, size: size ?? 0 } : await this.copy(bytes);
    if (this.firstPathOf(site, onDisk) === undefined) this.inventory.count(file.size);
    this.inventory.candidates.set(site.path, {
      ...file,
      path: site.path,
      fullPath: site.fullPath,
      role: verdict.role,
      isCopy: !onDisk,
      identity: onDisk?.identity ?? file.diskPath,
      linkTarget: onDisk?.target && fullPathOf(onDisk.target),
      hasLogSections:
        verdict.mayHoldLogs === true &&
        (await hasLogSections(this.untilAborted(readFileBytes(file.diskPath)))),
    });
  }

  private async copy(bytes: AsyncIterable<Buffer>): Promise<{ diskPath: string; size: number }> {
    let size = 0;
    const diskPath = await this.copies.save(
      this.untilAborted(bytes, ({ length }) => {
        this.inventory.checkRoomFor((size += length));
        this.options.onProgress?.((this.bytesUnpacked += length));
      }),
    );
    return { diskPath, size };
  }

  private async *untilAborted(
    bytes: AsyncIterable<Buffer>,
    onChunk?: (chunk: Buffer) => void,
  ): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      this.options.signal?.throwIfAborted();
      onChunk?.(chunk);
      yield chunk;
    }
  }

  /** The path under which a file on disk was met before, if it was. */
  private firstPathOf(site: Site, file: DiskFile | undefined): string | undefined {
    const first = file && this.seenOnDisk.get(file.identity);
    if (file && first === undefined) this.seenOnDisk.set(file.identity, site.path);
    return first;
  }

  private skip(site: Site, reason: string): void {
    this.inventory.reasonsToSkip.set(site.path, reason);
  }
}
