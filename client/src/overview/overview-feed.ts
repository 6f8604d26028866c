import { isDeepStrictEqual } from 'node:util';
import type { Uri } from 'vscode';
import { LOG_NOT_OPEN, type Overview } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { PacedFetch } from '../logs/paced-fetch';
import { Subscriber } from '../workbench/subscriber';

/** A string says why the log cannot be read. Undefined while it is being read. */
export type LogState = Overview | string | undefined;

const PACE = { minRestMs: 300, maxRestMs: 3000 };

/** Fetches a log's overview now and whenever the log changes. */
export class OverviewFeed extends Subscriber {
  private latest: LogState;

  constructor(server: Pick<Logs, 'request' | 'follow'>, log: Uri, show: (state: LogState) => void) {
    super();
    // Drawing the same rows again would lose a click that is on its way.
    const deliver = (state: LogState): void => {
      if (!isDeepStrictEqual(state, this.latest)) show((this.latest = state));
    };
    const fetch = new PacedFetch<Overview | string>(PACE, {
      fetch: () =>
        server
          .request('kubeKlog/overview', log, {})
          // The server says so when it has been handed the log.
          .catch((error: Error & { code?: number }) =>
            error.code === LOG_NOT_OPEN ? undefined : error.message,
          ),
      deliver,
      withdraw: () => deliver(undefined),
    });
    this.keep(fetch, server.follow(log, fetch));
    fetch.refresh();
  }
}
