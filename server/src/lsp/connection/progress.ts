import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import type { ReadOptions } from '../../model/read-bundle';
import { formatCount } from '../../text/phrases';
import { UserError } from '../../user-error';
import type { LogHost, ReadingProgress } from '../logs/tracked-log';
import { nameOf } from '../uris';

/** Anything smaller is read before a progress bar could be seen. */
const MIN_PROGRESS_BYTES = 4 * 1024 * 1024;

export function beginProgress(
  connection: Connection,
  name: string,
  bytes: number,
  onCancel?: () => void,
): ReadingProgress {
  let reporter: WorkDoneProgressServerReporter | undefined;
  let isDone = false;
  let lastNote = '0%';
  if (bytes >= MIN_PROGRESS_BYTES) {
    connection.window.createWorkDoneProgress().then(
      (created) => {
        reporter = created;
        if (onCancel) created.token.onCancellationRequested(onCancel);
        created.begin(`Reading ${name}`, 0, undefined, true);
        if (isDone) created.done();
      },
      // A client that refuses to show progress still gets the results.
      () => undefined,
    );
  }
  return {
    get isCanceled() {
      return reporter?.token.isCancellationRequested ?? false;
    },
    report(fraction, given) {
      const percent = Math.min(100, Math.floor(fraction * 100));
      const note = given ?? `${percent}%`;
      if (note !== lastNote) reporter?.report(percent, (lastNote = note));
    },
    done() {
      isDone = true;
      reporter?.done();
    },
  };
}

/** Shows the progress of reading a bundle, and lets the user cancel it. */
export async function watchReading<Result>(
  host: Pick<LogHost, 'beginProgress'>,
  uri: string,
  stopper: AbortController,
  read: (watch: Pick<ReadOptions, 'signal' | 'onProgress'>) => Promise<Result>,
): Promise<Result> {
  const cancel = (): void => stopper.abort(new UserError(`Reading ${nameOf(uri)} was canceled.`));
  // Its size is not known until it has been unpacked.
  const progress = host.beginProgress(uri, Infinity, cancel);
  try {
    return await read({
      signal: stopper.signal,
      onProgress: ({ bytes, totalBytes }) =>
        totalBytes
          ? progress.report(bytes / totalBytes)
          : progress.report(0, `${formatCount(Math.round(bytes / 1e6))} MB unpacked`),
    });
  } finally {
    progress.done();
  }
}
