// What has been met on the way through a bundle, held to its limits.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { BundleFile } from './bundle-file';
import { checkBundleSize, checkFileCount } from './limits';
import type { Loss } from './loss';
import { nameOf, type Location } from './site';

/** A file that is worth reading, unless it turns out to be a copy. */
export interface Candidate extends Location, Omit<BundleFile, 'provenance'> {
  /** Shared by the links to one file. */
  readonly identity: string;
  /** The full path that it leads to, if it is a symbolic link. */
  readonly linkTarget: string | undefined;
  /** Objects with logs among them, as in a cluster-info dump. */
  readonly hasLogSections: boolean;
}

export class Inventory {
  readonly candidates = new Map<string, Candidate>();
  readonly reasonsToSkip = new Map<string, string>();
  readonly losses: Loss[] = [];
  private readonly presence = new Map<string, boolean>();
  private fileCount = 0;
  private textBytes = 0;

  constructor(private readonly name: string) {}

  /** Notes any file, of use or not. */
  meet({ fullPath }: Location): void {
    checkFileCount(this.name, ++this.fileCount);
    for (let path = fullPath; !this.presence.get(path); path = posix.dirname(path))
      this.presence.set(path, true);
  }

  /** Whether a file or folder was met, or stands on the disk outside what was given. */
  has(fullPath: string): boolean {
    if (!this.presence.has(fullPath))
      this.presence.set(fullPath, existsSync(fullPath.replace(/^\/(?=\w:)/, '')));
    return this.presence.get(fullPath) === true;
  }

  /** `predicate` follows the file's name, as in `is cut off`. */
  lose(location: Pick<Location, 'path'>, predicate: string): void {
    this.losses.push({ path: location.path, message: `${nameOf(location)} ${predicate}.` });
  }

  /** Skips a file that may well hold evidence. */
  loseWhole(location: Pick<Location, 'path'>, reason: string): void {
    this.reasonsToSkip.set(location.path, reason);
    this.lose(location, `is ${reason}`);
  }

  checkRoomFor(bytes: number): void {
    checkBundleSize(this.name, this.textBytes + bytes);
  }

  count(bytes: number): void {
    this.checkRoomFor(bytes);
    this.textBytes += bytes;
  }
}
