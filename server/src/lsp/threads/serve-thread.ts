// The other end of a `Thread`.
import type { MessagePort } from 'node:worker_threads';
import { createMessageConnection, PortMessageReader, PortMessageWriter } from 'vscode-languageserver/node';
import { readHistory } from '../../features/history/read-runs';
import { loadSetup, withoutCopiesOf } from '../../model/setup';
import { serveBundle } from '../bundles/bundle-server';
import { watchReading } from '../connection/progress';
import type { LogHost } from '../logs/tracked-log';
import { asResponse } from '../requests/responses';
import { fileUriOf } from '../uris';
import { FromThread, ToThread } from './messages';

export function serveThread(port: MessagePort): void {
  const connection = createMessageConnection(new PortMessageReader(port), new PortMessageWriter(port));
  const cancelers: ((() => void) | undefined)[] = [];
  const beginProgress: LogHost['beginProgress'] = (uri, _, onCancel) => {
    const id = cancelers.push(onCancel) - 1;
    void connection.sendNotification(FromThread.progress, { id, step: 'begin', uri });
    return {
      isCanceled: false,
      report: (fraction, note) =>
        void connection.sendNotification(FromThread.progress, { id, step: 'report', fraction, note }),
      done: () => void connection.sendNotification(FromThread.progress, { id, step: 'done' }),
    };
  };
  connection.onNotification(ToThread.cancel, ({ id }) => cancelers[id]?.());
  connection.onRequest(ToThread.loadSetup, ({ paths, config, goodRuns, loneFile }, token) =>
    asResponse(token, () =>
      watchReading({ beginProgress }, fileUriOf(goodRuns[0] ?? ''), new AbortController(), async (watch) => {
        const setup = await loadSetup(paths, { config, goodRuns, ...watch });
        return loneFile ? withoutCopiesOf([{ diskPath: loneFile }], setup) : setup;
      }),
    ),
  );
  connection.onRequest(ToThread.readHistory, ({ paths, config, rules }, token) =>
    asResponse(token, async () =>
      readHistory(paths, await loadSetup(paths, { config, goodRuns: [] }), { rules }),
    ),
  );
  serveBundle(connection, beginProgress);
  connection.listen();
}
