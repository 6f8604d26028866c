import { Worker } from 'node:worker_threads';
import {
  createMessageConnection,
  PortMessageReader,
  PortMessageWriter,
  type MessageConnection,
} from 'vscode-languageserver/node';
import { executablePath } from '../../executable';
import { TemporaryFolder } from '../../sources/temporary-folder';
import type { LogHost, ReadingProgress } from '../logs/tracked-log';
import { FromThread, ToThread, type ProgressStep } from './messages';
import { THREAD_NAME } from './name';

/** Reading and analysing a bundle takes seconds, so it is done beside the thread that answers hovers. */
export class Thread {
  readonly connection: MessageConnection;
  private readonly worker: Worker;
  private readonly progress = new Map<number, ReadingProgress>();
  /** A thread that is stopped cannot clear up, so all its private copies go here. */
  private readonly copies = new TemporaryFolder();

  constructor(
    private readonly host: Pick<LogHost, 'beginProgress'>,
    onCrash: (error: Error) => void,
  ) {
    const folder = this.copies.location;
    const env = { ...process.env, TMPDIR: folder, TEMP: folder };
    const worker = (this.worker = new Worker(executablePath(), { workerData: THREAD_NAME, env }));
    worker.on('error', onCrash);
    this.connection = createMessageConnection(new PortMessageReader(worker), new PortMessageWriter(worker));
    this.connection.onNotification(FromThread.progress, (step) => this.show(step));
    this.connection.listen();
  }

  get isReading(): boolean {
    return this.progress.size > 0;
  }

  async stop(): Promise<void> {
    for (const progress of this.progress.values()) progress.done();
    this.progress.clear();
    this.connection.dispose();
    await this.worker.terminate();
    this.copies.dispose();
  }

  private show(step: ProgressStep): void {
    const { progress, connection } = this;
    const { id } = step;
    const cancel = (): void =>
      void (progress.has(id) && connection.sendNotification(ToThread.cancel, { id }));
    if (step.step === 'begin') progress.set(id, this.host.beginProgress(step.uri, Infinity, cancel));
    if (step.step === 'report') progress.get(id)?.report(step.fraction, step.note);
    if (step.step !== 'done') return;
    progress.get(id)?.done();
    progress.delete(id);
  }
}
