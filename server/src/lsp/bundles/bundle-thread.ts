import type { CancellationToken } from 'vscode-languageserver';
import type { RecordNotes } from '../../features/editor/record-notes';
import type { Spot } from '../../protocol';
import { messageOf, UserError } from '../../user-error';
import type { LogHost } from '../logs/tracked-log';
import { diagnoseFailure } from '../problems/diagnose';
import type { LogRequests } from '../requests/log-requests';
import type { LogSetup } from '../setup/log-setup';
import { FromThread, ToThread, type BundleDigest } from '../threads/messages';
import { Thread } from '../threads/thread';
import { fileUriOf, nameOf } from '../uris';

/** A bundle as the server sees it: a thread to ask, and the digest that it sent last. */
export class BundleThread {
  /** Missing until it has been read, and once its files have been replaced. */
  digest: BundleDigest | undefined;
  /** Fails with the reason why it cannot be read. */
  readonly firstReading: Promise<void>;
  private readonly thread: Thread;
  private settle: (digest: BundleDigest) => void = () => undefined;
  private ending: UserError | undefined;

  /** It begins to read when it is given its setup. */
  constructor(
    readonly uri: string,
    private readonly paths: readonly string[],
    host: LogHost,
  ) {
    this.firstReading = new Promise((resolve, reject) => {
      this.settle = ({ failure }) => (failure ? reject(new UserError(failure)) : resolve());
    });
    this.firstReading.catch(() => undefined);
    this.thread = new Thread(host, (error) => {
      void this.end(`${nameOf(uri)} could not be read: ${messageOf(error)}`);
      host.onRead(uri);
    });
    this.thread.connection.onNotification(FromThread.digest, (digest) => {
      this.settle((this.digest = digest));
      host.onRead(uri);
    });
    this.thread.connection.onNotification(FromThread.replaced, () => {
      this.digest = undefined;
      host.onReplaced(uri);
    });
  }

  /** The URIs of those that are in no archive. */
  get realFiles(): string[] | undefined {
    return this.digest?.files.flatMap(({ diskPath }) => (diskPath ? fileUriOf(diskPath) : []));
  }

  apply(setup: LogSetup): void {
    const { uri, paths } = this;
    if (!this.ending) void this.thread.connection.sendNotification(ToThread.order, { uri, paths, setup });
  }

  async ask<Method extends keyof LogRequests>(
    method: Method,
    params: LogRequests[Method]['params'],
    token: CancellationToken,
  ): Promise<LogRequests[Method]['result']> {
    try {
      return await this.thread.connection.sendRequest(method, params, token);
    } catch (error) {
      throw this.ending ?? error;
    }
  }

  /** It never waits for a reading. */
  async notesOn(spot: Spot, message: string): Promise<RecordNotes | undefined> {
    const { connection, isReading } = this.thread;
    if (this.ending || isReading) return undefined;
    return (await connection.sendRequest(ToThread.notes, { spot, message }).catch(() => null)) ?? undefined;
  }

  dispose(): Promise<void> {
    return this.end(`${nameOf(this.uri)} was closed.`);
  }

  private end(failure: string): Promise<void> {
    this.ending ??= new UserError(failure);
    this.settle((this.digest = { files: [], diagnostics: diagnoseFailure(this.uri, this.ending), failure }));
    return this.thread.stop();
  }
}
