import { setTimeout as delay } from 'node:timers/promises';
import type { Disposable, Uri } from 'vscode';
import type { Overview } from '../../server/src/protocol';
import type { Server } from './server';
import { isSame } from './tabs';

const MIN_INTERVAL_MS = 300;
const MAX_INTERVAL_MS = 3000;
/** The overview of a large log is large, so it is fetched less often. */
const REST_PER_WORK = 10;

/** Fetches a log's overview now and whenever the log changes, at a pace that a busy writer cannot raise. */
export class OverviewFeed implements Disposable {
  private readonly subscription: Disposable;
  private isStale = false;
  private isFetching = false;
  private isDisposed = false;

  constructor(
    private readonly server: Server,
    private readonly uri: Uri,
    private readonly deliver: (overview: Overview) => void,
  ) {
    this.subscription = server.onLogRead((read) => {
      if (isSame(read, uri)) this.refresh();
    });
    this.refresh();
  }

  refresh(): void {
    this.isStale = true;
    if (!this.isFetching) void this.fetchWhileStale();
  }

  dispose(): void {
    this.isDisposed = true;
    this.subscription.dispose();
  }

  private async fetchWhileStale(): Promise<void> {
    this.isFetching = true;
    while (this.isStale && !this.isDisposed) {
      this.isStale = false;
      const startMs = Date.now();
      // It fails while the server does not have the log yet, and the server says so when it does.
      const overview = await this.server.request('kubeKlog/overview', this.uri, {}).catch(() => undefined);
      if (!overview || this.isDisposed) continue;
      this.deliver(overview);
      await delay(
        Math.min(Math.max(MIN_INTERVAL_MS, (Date.now() - startMs) * REST_PER_WORK), MAX_INTERVAL_MS),
      );
    }
    this.isFetching = false;
  }
}
