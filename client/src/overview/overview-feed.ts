import { isDeepStrictEqual } from 'node:util';
import type { Uri } from 'vscode';
import type { Overview } from '../../../server/src/protocol';
import type { Logs } from '../logs/logs';
import { PacedFetch } from '../logs/paced-fetch';
import { Subscriber } from '../workbench/subscriber';

const PACE = { minRestMs: 300, maxRestMs: 3000 };

/** Fetches a log's overview now and whenever the log changes. */
export class OverviewFeed extends Subscriber {
  private latest: Overview | undefined;

  constructor(server: Pick<Logs, 'request' | 'onLogRead'>, log: Uri, deliver: (overview: Overview) => void) {
    super();
    // It fails while the server does not have the log yet, and the server says so when it does.
    const fetch = new PacedFetch(
      PACE,
      () => server.request('kubeKlog/overview', log, {}),
      (overview) => {
        // Drawing the same rows again would lose a click that is on its way.
        if (!isDeepStrictEqual(overview, this.latest)) deliver((this.latest = overview));
      },
    );
    this.keep(
      fetch,
      server.onLogRead((read) => {
        if (read.toString() === log.toString()) fetch.refresh();
      }),
    );
    fetch.refresh();
  }
}
