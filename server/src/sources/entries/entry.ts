import { posix } from 'node:path';
import type { Bytes } from '../reading/byte-streams';

/** What a folder or an archive holds under one name, which is relative to it and has forward slashes. */
export type Entry = FileEntry | LinkEntry | UnreadEntry;

export interface FileEntry {
  readonly kind: 'file';
  readonly name: string;
  /** Unknown for a pipe. */
  readonly size: number | undefined;
  readonly onDisk?: DiskFile | undefined;
  /** To be called once at most, and before the next entry is asked for. */
  readonly bytes: () => Bytes;
}

export interface DiskFile {
  readonly path: string;
  /** The same for every link to the file. */
  readonly identity: string;
  /** Where it leads, if it is a symbolic link. */
  readonly target?: string | undefined;
}

/** A link in an archive. It can only ever stand for another entry. */
export interface LinkEntry {
  readonly kind: 'link';
  readonly name: string;
  /** The name of an entry, or an absolute path on the machine that the archive was made on. */
  readonly target: string;
  readonly isSymbolic: boolean;
}

export interface UnreadEntry {
  readonly kind: 'unread';
  readonly name: string;
  readonly reason: string;
  /** It has content, which we could not get at. */
  readonly isLoss?: boolean;
}

export const SPECIAL_FILE = 'not a regular file';
export const OUTWARD_LINK = 'a link that leads out of its archive';
export const BROKEN_LINK = 'a link that leads to no file';

/** Without `./`, `../` or a leading slash. */
export function entryName(written: string): string {
  return posix.normalize(`/${written}`).slice(1);
}

export function symbolicLink(name: string, written: string): Entry {
  const target = posix.join(posix.isAbsolute(written) ? '/' : posix.dirname(name), written);
  return target.startsWith('../')
    ? { kind: 'unread', name, reason: OUTWARD_LINK }
    : { kind: 'link', name, target, isSymbolic: true };
}

/** What version control and macOS leave among a user's files. */
export function isClutter(name: string): boolean {
  return /(?:^|\/)(?:(?:\.git|__MACOSX|\.DS_Store)(?:\/|$)|\._)/.test(name);
}
