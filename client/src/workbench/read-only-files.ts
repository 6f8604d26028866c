// Views and entries are files of read-only file systems, since the editor restores no other virtual document after a reload.
import {
  Disposable,
  EventEmitter,
  FileChangeType,
  FileSystemError,
  FileType,
  workspace,
  type FileChangeEvent,
  type FileStat,
  type FileSystemProvider,
  type Uri,
} from 'vscode';
import { messageOf } from './messages';
import { Subscriber } from './subscriber';

export abstract class ReadOnlyFiles extends Subscriber implements FileSystemProvider {
  private readonly changed = new EventEmitter<FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(scheme: string) {
    super();
    this.keep(
      this.changed,
      workspace.registerFileSystemProvider(scheme, this, { isReadonly: true, isCaseSensitive: true }),
    );
  }

  abstract load(uri: Uri): Promise<Uint8Array>;

  protected abstract modifiedMsOf(uri: Uri): number;

  stat(uri: Uri): FileStat {
    const type = uri.path === '/' ? FileType.Directory : FileType.File;
    return { type, ctime: 0, mtime: this.modifiedMsOf(uri), size: 0 };
  }

  /** The editor would hide the reason for a failure, such as a log that has gone since it was last open. */
  readFile(uri: Uri): Promise<Uint8Array> {
    return this.load(uri).catch((error: unknown) => {
      if (error instanceof FileSystemError) throw error;
      return asTextFile(`-- ${messageOf(error)}\n`);
    });
  }

  readDirectory(): [] {
    return [];
  }

  watch(): Disposable {
    return Disposable.from();
  }

  protected announceChange(uri: Uri): void {
    this.changed.fire([{ type: FileChangeType.Changed, uri }]);
  }
}

/** The byte order mark outranks `files.encoding`, and a NUL would make the editor call the file binary. */
export function asTextFile(text: string): Buffer {
  return Buffer.from(`\ufeff${text.replaceAll('\0', '␀')}`);
}

function refuse(uri: Uri): never {
  throw FileSystemError.NoPermissions(uri);
}
