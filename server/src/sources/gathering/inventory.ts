// What has been met on the way through a bundle, held to its limits.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { BundleFile } from '../bundle-file';
import { checkBundleSize, checkFileCount } from '../limits';
import type { Loss } from '../loss';
import { nameOf, type Location } from './site';

/** A file that is worth reading, unless it turns out to be a copy. */
export interface Candidate extends Location, Omit<BundleFile, 'provenance'> {
  /** Shared by the links to one file. */
  readonly identity: string;
  /** The full path that it leads to, if it is a symbolic link. */
  readonly linkTarget: string | undefined;
  /** Objects with logs among them, as in a cluster-info dump. */
  readonly hasLogLines: boolean;
  /** It is a newest-first journal that was turned round. */
  readonly isReversed?: boolean;
}

export class Inventory {
  readonly candidates = new Map<string, Candidate>();
  readonly reasonsToSkip = new Map<string, string>();
  /** A file has one: what fails first explains what fails after it. */
  readonly losses = new Map<string, Loss>();
  private readonly presence = new Map<string, boolean>();
  private readonly versions = new Map<string, number>();
  private fileCount = 0;
  private textBytes = 0;

  constructor(private readonly name: string) {}

  /** Notes any file, of use or not. */
  meet({ fullPath }: Location): void {
    checkFileCount(this.name, ++this.fileCount);
    for (let path = fullPath; !this.presence.get(path); path = posix.dirname(path))
      this.presence.set(path, true);
  }

  /** An earlier entry of the same name, as `tar -r` leaves, is kept under the name that tar gives its backups. */
  add(candidate: Candidate): void {
    const { path, identity } = candidate;
    const earlier = this.candidates.get(path);
    if (earlier && earlier.identity !== identity) {
      const version = (this.versions.get(path) ?? 0) + 1;
      this.versions.set(path, version);
      this.add({ ...earlier, path: `${path}.~${version}~` });
    }
    this.candidates.set(path, candidate);
  }

  wasMet(fullPath: string): boolean {
    return this.presence.get(fullPath) === true;
  }

  /** Whether a file or folder was met, or stands on the disk outside what was given. */
  has(fullPath: string): boolean {
    if (!this.presence.has(fullPath))
      this.presence.set(fullPath, existsSync(fullPath.replace(/^\/(?=\w:)/, '')));
    return this.wasMet(fullPath);
  }

  /** `predicate` follows the file's name, as in `is cut off`. */
  lose(location: Pick<Location, 'path'>, predicate: string): void {
    const { path } = location;
    if (!this.losses.has(path)) this.losses.set(path, { path, message: `${nameOf(location)} ${predicate}.` });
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
