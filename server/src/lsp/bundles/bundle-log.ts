import { basename } from 'node:path';
import type { Location, Range } from 'vscode-languageserver';
import type { LogModel } from '../../model/log-model';
import { readBundle, type ReadOptions } from '../../model/read-bundle';
import type { Entry } from '../../protocol';
import { changesBetween, stampsOf, type Stamps } from '../../sources/file-stamps';
import { listOf } from '../../text/phrases';
import { UserError } from '../../user-error';
import { watchReading } from '../connection/progress';
import { entryText, readLines } from '../logs/entries';
import type { LogHost, TrackedLog } from '../logs/tracked-log';
import { poll } from '../poll';
import { BundleFiles } from './bundle-files';

const POLL_INTERVAL_MS = 1000;
/** A bundle that keeps growing is read for no more than this share of the time. */
const REST_PER_WORK = 10;

/** Files, folders and archives as one log. It is read again when they change, and ends with its thread. */
export class BundleLog implements TrackedLog {
  /** Missing while it is being read. */
  files: BundleFiles | undefined;
  notice: string | undefined;
  private reading: Promise<BundleFiles>;
  private stopper = new AbortController();
  /** Missing while it is being read. */
  private stamps: Stamps | undefined;
  private restsUntilMs = 0;

  constructor(
    readonly uri: string,
    private readonly paths: readonly string[],
    private readonly host: LogHost,
    public options: ReadOptions,
  ) {
    this.reading = this.beginReading();
    poll(POLL_INTERVAL_MS, () => this.lookForChanges());
  }

  async model(): Promise<LogModel> {
    return (await this.whenRead()).bundle.model;
  }

  /** It waits out a reading that another has replaced. */
  async whenRead(): Promise<BundleFiles> {
    const { reading } = this;
    await reading.catch(() => undefined);
    return reading === this.reading ? reading : this.whenRead();
  }

  async lines(path: string | undefined, from: number, to: number): Promise<string> {
    const file = (await this.whenRead()).fileAt(path);
    const now = await stampsOf([file.diskPath]);
    const before = new Map([...(this.stamps ?? [])].filter(([other]) => other === file.diskPath));
    if (changesBetween(before, now).some(({ hasOnlyGrown }) => !hasOnlyGrown))
      throw new UserError(`${file.path} has changed since it was read, and is being read again.`);
    return readLines(file, from, to);
  }

  locate(path: string | undefined, range: Range): Location {
    if (!this.files) throw new UserError('The bundle has changed, and is being read again.');
    return this.files.locate(path, range);
  }

  async entry({ path, firstLine }: Omit<Entry, 'bundle'>): Promise<string> {
    return entryText((await this.whenRead()).fileAt(path), firstLine);
  }

  readAgain(options = this.options): void {
    this.options = options;
    this.stopper.abort();
    this.stopper = new AbortController();
    this.files?.bundle.dispose();
    this.reading = this.beginReading();
  }

  async lookForChanges(): Promise<void> {
    const { stamps, files } = this;
    const changes = stamps ? changesBetween(stamps, await stampsOf(this.paths)) : [];
    if (changes.length === 0 || stamps !== this.stamps) return;
    const read = new Set(files?.all.map(({ diskPath }) => diskPath));
    const isReplaced = changes.some(({ path, hasOnlyGrown }) => read.has(path) && !hasOnlyGrown);
    if (!isReplaced && performance.now() < this.restsUntilMs) return;
    this.notice = `${listOf(changes.map(({ path }) => basename(path)))} changed, so all was read again.`;
    if (isReplaced) this.host.onReplaced(this.uri);
    this.readAgain();
  }

  private beginReading(): Promise<BundleFiles> {
    [this.files, this.stamps] = [undefined, undefined];
    const reading = this.read(this.stopper);
    // Whoever waits for it hears of a failure, and nobody may be waiting.
    reading.catch(() => undefined);
    return reading;
  }

  private async read(stopper: AbortController): Promise<BundleFiles> {
    const { uri, paths, host, options } = this;
    const stamps = await stampsOf(paths);
    const startMs = performance.now();
    try {
      const bundle = await watchReading(host, uri, stopper, (watch) =>
        readBundle(paths, { ...options, ...watch }),
      );
      const files = await BundleFiles.of(uri, bundle);
      if (stopper === this.stopper) this.files = files;
      else bundle.dispose();
      return files;
    } finally {
      if (stopper === this.stopper) {
        this.stamps = stamps;
        this.restsUntilMs = performance.now() + (performance.now() - startMs) * REST_PER_WORK;
        host.onRead(uri);
      }
    }
  }
}
