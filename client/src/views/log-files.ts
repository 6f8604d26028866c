// Views and entries are files of read-only file systems, since the editor restores no other virtual document after a reload.
import {
  Disposable,
  EventEmitter,
  FileChangeType,
  FileSystemError,
  FileType,
  ProgressLocation,
  window,
  workspace,
  type FileChangeEvent,
  type FileStat,
  type FileSystemProvider,
  type Uri,
} from 'vscode';
import type { Logs } from '../logs/logs';
import { PacedFetch } from '../logs/paced-fetch';
import { messageOf } from '../workbench/messages';
import { Subscriber } from '../workbench/subscriber';
import { fileNameOf, tabOf, uriOf } from '../workbench/tabs';

/** Making a file reads its whole log again, so a large log's files rest long. */
const PACE = { minRestMs: 1000, maxRestMs: Infinity };

interface LogFile {
  /** Undefined while it only says why it has no text. */
  text: Promise<string | undefined>;
  notice: string;
  modifiedMs: number;
  readonly remaking: PacedFetch<{ text?: string; notice?: string }>;
  readonly subscription: Disposable;
}

/** Files that are made from a log, and made again as it changes. */
export abstract class LogFiles extends Subscriber implements FileSystemProvider {
  private readonly changed = new EventEmitter<FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;
  private readonly files = new Map<string, LogFile>();

  constructor(
    scheme: string,
    protected readonly logs: Logs,
  ) {
    super();
    this.keep(
      this.changed,
      workspace.registerFileSystemProvider(scheme, this, { isReadonly: true, isCaseSensitive: true }),
      window.tabGroups.onDidChangeTabs(({ closed }) =>
        closed.forEach((tab) => this.forgetUnshown(uriOf(tab))),
      ),
      workspace.onDidCloseTextDocument(({ uri }) => this.forgetUnshown(uri)),
    );
  }

  protected abstract logOf(uri: Uri): Uri | undefined;

  /** If it has a text already, that may stand: null says so. */
  protected abstract make(uri: Uri, hasText: boolean): Promise<string | null>;

  /** Makes the file before it has a tab, so that a failure is a message and not an editor that shows one. */
  async prepare(uri: Uri): Promise<void> {
    const file = this.fileAt(uri);
    if ((await file.text) !== undefined || tabOf(uri)) return;
    this.forgetUnshown(uri);
    throw new Error(file.notice);
  }

  refresh(uri: Uri): void {
    this.files.get(uri.toString())?.remaking.refresh();
  }

  stat(uri: Uri): FileStat {
    const type = uri.path === '/' ? FileType.Directory : FileType.File;
    return { type, ctime: 0, mtime: this.files.get(uri.toString())?.modifiedMs ?? 0, size: 0 };
  }

  /** The byte order mark outranks `files.encoding`, and a NUL would make the editor call the file binary. */
  async readFile(uri: Uri): Promise<Uint8Array> {
    const file = this.fileAt(uri);
    // The editor would hide the reason for a failure, such as a log that has gone since it was last open.
    const text = (await file.text) ?? `-- ${file.notice}\n`;
    return Buffer.from(`\ufeff${text.replaceAll('\0', '␀')}`);
  }

  readDirectory(): [] {
    return [];
  }

  watch(): Disposable {
    return Disposable.from();
  }

  private forgetUnshown(uri: Uri | undefined): void {
    if (!uri || tabOf(uri)) return;
    this.files.get(uri.toString())?.subscription.dispose();
    this.files.delete(uri.toString());
  }

  private fileAt(uri: Uri): LogFile {
    const [known, log] = [this.files.get(uri.toString()), this.logOf(uri)];
    if (known) return known;
    if (!log) throw FileSystemError.FileNotFound(uri);
    const name = fileNameOf(log);
    const remaking: LogFile['remaking'] = new PacedFetch(PACE, {
      fetch: async () =>
        this.make(uri, (await file.text) !== undefined).then(
          (text) => (text === null ? undefined : { text }),
          (error: unknown) => ({ notice: messageOf(error) }),
        ),
      deliver: (content) => void this.replace(uri, file, content),
      withdraw: () =>
        void this.replace(uri, file, { notice: `${name} has changed, and is being read again.` }),
    });
    const subscription = Disposable.from(remaking, this.logs.follow(log, remaking));
    const progress = { location: ProgressLocation.Window, title: `Reading ${name}` };
    const text = window.withProgress(progress, () => this.make(uri, false));
    const file: LogFile = {
      text: Promise.resolve(text).then(
        (made) => made ?? '',
        (error: unknown) => void (file.notice = messageOf(error)),
      ),
      notice: '',
      modifiedMs: Date.now(),
      remaking,
      subscription,
    };
    this.files.set(uri.toString(), file);
    return file;
  }

  private async replace(
    uri: Uri,
    file: LogFile,
    { text, notice = '' }: { text?: string; notice?: string },
  ): Promise<void> {
    const [previous, previousNotice] = [file.text, file.notice];
    [file.text, file.notice] = [Promise.resolve(text), notice];
    if (text === (await previous) && notice === previousNotice) return;
    file.modifiedMs = Math.max(Date.now(), file.modifiedMs + 1);
    this.changed.fire([{ type: FileChangeType.Changed, uri }]);
  }
}

function refuse(uri: Uri): never {
  throw FileSystemError.NoPermissions(uri);
}
