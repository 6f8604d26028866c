import { Log } from '../../model/log';
import type { LogModel } from '../../model/log-model';
import type { ScanOptions } from '../../model/scan-file';
import { GrowingFile } from '../../sources/growing-file';
import type { TextSink } from '../../sources/log-decoder';
import { CANCELED, type LogHost, type ReadingProgress, type SingleLog } from './tracked-log';

/** Polling works on every file system, network mounts included. */
const POLL_INTERVAL_MS = 500;

/** A file that the editor does not hand over, because it is too large or compressed. */
export class DiskLog implements SingleLog {
  private log: Log | undefined;
  private file: GrowingFile;
  private reading: Promise<LogModel>;
  private timer: NodeJS.Timeout | undefined;
  private isCanceled = false;
  private isDisposed = false;

  constructor(
    readonly uri: string,
    private readonly path: string,
    private readonly host: LogHost,
    private readonly options: Promise<ScanOptions>,
  ) {
    this.file = new GrowingFile(path);
    this.reading = this.catchUp();
  }

  get isCompressed(): boolean {
    return this.file.decoder.isCompressed;
  }

  model(): Promise<LogModel> {
    return this.reading;
  }

  /** Fails with the reason, if the file holds no record. */
  async expectRecords(): Promise<void> {
    if ((await this.reading).totals.count === 0) throw this.file.decoder.explainEmptiness();
  }

  reread(sink: TextSink): Promise<void> {
    return new GrowingFile(this.path).read(sink);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private async catchUp(): Promise<LogModel> {
    const { file } = this;
    const log = (this.log ??= new Log([], (await this.options).teamRules));
    const bytesBefore = file.decoder.bytesRead;
    let progress: ReadingProgress | undefined;
    try {
      await file.read((text) => {
        progress ??= this.host.beginProgress(
          this.uri,
          file.decoder.isCompressed ? file.size * 10 : file.size - bytesBefore,
        );
        log.write(text);
        progress.report(file.decoder.bytesRead / file.size);
        this.isCanceled = progress.isCanceled;
        return !this.isCanceled && !this.isDisposed;
      });
      return log.model({
        isPart: this.isCanceled,
        losses: this.isCanceled ? [CANCELED] : file.decoder.losses,
      });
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
      this.log = undefined;
      this.file = new GrowingFile(this.path);
    }
    this.reading = this.catchUp();
    // The host reports a failure when it asks for the model.
    await this.reading.catch(() => undefined);
  }
}
