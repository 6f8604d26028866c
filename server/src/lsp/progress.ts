import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import type { ReadingProgress } from './tracked-log';

/** Anything smaller is read before a progress bar could be seen. */
const MIN_PROGRESS_BYTES = 4 * 1024 * 1024;

export function beginProgress(connection: Connection, name: string, bytes: number): ReadingProgress {
  let reporter: WorkDoneProgressServerReporter | undefined;
  let isDone = false;
  let lastPercent = 0;
  if (bytes >= MIN_PROGRESS_BYTES) {
    connection.window.createWorkDoneProgress().then(
      (created) => {
        reporter = created;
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
    report(fraction) {
      const percent = Math.min(100, Math.floor(fraction * 100));
      if (percent > lastPercent) reporter?.report((lastPercent = percent), `${percent}%`);
    },
    done() {
      isDone = true;
      reporter?.done();
    },
  };
}
