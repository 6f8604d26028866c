import type { LogModel } from '../../model/log-model';
import { readBundle, type OpenBundle, type ReadOptions } from '../../model/read-bundle';
import { UserError } from '../../user-error';
import { BundleFiles } from './bundle-files';
import { watchReading } from '../connection/progress';
import type { LogHost, TrackedLog } from '../logs/tracked-log';
import { nameOf } from '../uris';

/** Files, folders and archives that are read once, as one log. */
export class BundleLog implements TrackedLog {
  readonly isCompressed = false;
  readonly reading: Promise<BundleFiles>;
  /** Missing until it has been read. */
  files: BundleFiles | undefined;
  private bundle: OpenBundle | undefined;
  private isDisposed = false;
  private readonly stopper = new AbortController();

  constructor(
    readonly uri: string,
    readonly paths: readonly string[],
    private readonly host: LogHost,
    options: Promise<ReadOptions>,
  ) {
    this.reading = this.read(options);
    // Whoever waits for it hears of a failure, and nobody may be waiting.
    this.reading.catch(() => undefined);
  }

  async model(): Promise<LogModel> {
    return (await this.reading).bundle.model;
  }

  dispose(): void {
    this.isDisposed = true;
    this.stopper.abort(new UserError(`${nameOf(this.uri)} was closed.`));
    this.bundle?.dispose();
  }

  private async read(options: Promise<ReadOptions>): Promise<BundleFiles> {
    const { uri, paths, host, stopper } = this;
    const scanOptions = await options;
    try {
      this.bundle = await watchReading(host, uri, stopper, (watch) =>
        readBundle(paths, { ...scanOptions, ...watch }),
      );
      this.files = await BundleFiles.of(uri, this.bundle);
      stopper.signal.throwIfAborted();
      return this.files;
    } catch (error) {
      this.bundle?.dispose();
      throw error;
    } finally {
      if (!this.isDisposed) host.onRead(this);
    }
  }
}
