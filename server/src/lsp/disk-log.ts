import { GrowingFile } from '../io/growing-file';
import { GroupIndex } from '../model/entry-index';
import type { LogModel } from '../model/log-model';
import { LogReader } from '../model/log-reader';
import { CANCELED_NOTICE, type LogHost, type TrackedLog } from './tracked-log';

/** Polling works on every file system, network mounts included. */
const POLL_INTERVAL_MS = 500;

/** A file that the editor does not hand over, because it is too large or compressed. */
export class DiskLog implements TrackedLog {
  index = new GroupIndex();
  private reader = new LogReader(this.index);
  private file: GrowingFile;
  private reading: Promise<LogModel>;
  private timer: NodeJS.Timeout | undefined;
  private isCanceled = false;
  private isDisposed = false;

  constructor(
    readonly uri: string,
    private readonly path: string,
    private readonly host: LogHost,
  ) {
    this.file = new GrowingFile(path);
    this.reading = this.catchUp();
  }

  get isCompressed(): boolean {
    return this.file.input.isCompressed;
  }

  get notices(): string[] {
    return this.isCanceled ? [CANCELED_NOTICE] : this.file.input.notices;
  }

  model(): Promise<LogModel> {
    return this.reading;
  }

  /** Fails with the reason, if the file holds no record. */
  async expectRecords(): Promise<void> {
    if ((await this.reading).recordCount === 0) throw this.file.input.explainEmptiness();
  }

  chunks(): AsyncIterable<Buffer> {
    return new GrowingFile(this.path).read();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private async catchUp(): Promise<LogModel> {
    const { file } = this;
    const bytesBefore = file.input.bytesRead;
    let progress;
    try {
      for await (const utf8 of file.read()) {
        progress ??= this.host.beginProgress(
          this.uri,
          file.input.isCompressed ? file.size * 10 : file.size - bytesBefore,
        );
        this.reader.write(utf8);
        progress.report(file.input.bytesRead / file.size);
        this.isCanceled = progress.isCanceled;
        if (this.isCanceled || this.isDisposed) break;
      }
      return this.reader.snapshot(this.isCanceled);
    } finally {
      progress?.done();
      if (!this.isDisposed) this.host.onRead(this);
      this.pollLater();
    }
  }

  private pollLater(): void {
    if (this.isDisposed || this.isCanceled) return;
    this.timer = setTimeout(() => void this.poll(), POLL_INTERVAL_MS).unref();
  }

  private async poll(): Promise<void> {
    const change = await this.file.change().catch(() => 'none');
    if (change === 'none' || this.isDisposed) return this.pollLater();
    if (change === 'replaced') {
      this.index = new GroupIndex();
      this.reader = new LogReader(this.index);
      this.file = new GrowingFile(this.path);
    }
    this.reading = this.catchUp();
    // The host reports a failure when it asks for the model.
    await this.reading.catch(() => undefined);
  }
}
