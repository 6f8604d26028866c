export interface Pace {
  readonly minRestMs: number;
  readonly maxRestMs: number;
}

export interface Fetcher<Value> {
  /** Undefined if there is nothing new. */
  fetch(): Promise<Value | undefined>;
  deliver(value: Value): void;
  /** What was delivered last is wrong now, and the next is not ready. */
  withdraw(): void;
}

/** What is slow to fetch is fetched less often. */
const REST_PER_WORK = 10;
/** A value that is replaced as quickly as this does not flicker. */
const GRACE_MS = 500;

/** Fetches a value whenever it is stale, one fetch at a time, at a pace that a busy writer cannot raise. */
export class PacedFetch<Value> {
  private isStale = false;
  private isFetching = false;
  private isDisposed = false;
  private restarts = 0;
  private withdrawal: NodeJS.Timeout | undefined;
  private endRest = (): void => undefined;

  constructor(
    private readonly pace: Pace,
    private readonly fetcher: Fetcher<Value>,
  ) {}

  refresh(): void {
    this.isStale = true;
    if (!this.isFetching) void this.fetchWhileStale();
  }

  /** The value is wrong, not only old: there is no rest, and a fetch that is under way does not count. */
  restart(): void {
    this.restarts += 1;
    this.withdrawal ??= setTimeout(() => {
      this.fetcher.withdraw();
      this.refresh();
    }, GRACE_MS);
    this.endRest();
    this.refresh();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.withdrawal);
  }

  private async fetchWhileStale(): Promise<void> {
    const { minRestMs, maxRestMs } = this.pace;
    this.isFetching = true;
    while (this.isStale && !this.isDisposed) {
      this.isStale = false;
      const [startMs, restarts] = [Date.now(), this.restarts];
      const value = await this.fetcher.fetch();
      if (value === undefined || this.isDisposed || restarts !== this.restarts) continue;
      clearTimeout(this.withdrawal);
      this.withdrawal = undefined;
      this.fetcher.deliver(value);
      const restMs = Math.min(Math.max(minRestMs, (Date.now() - startMs) * REST_PER_WORK), maxRestMs);
      await new Promise<void>((resolve) => setTimeout((this.endRest = resolve), restMs));
    }
    this.isFetching = false;
  }
}
