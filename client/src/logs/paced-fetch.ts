export interface Pace {
  readonly minRestMs: number;
  readonly maxRestMs: number;
}

/** What is slow to fetch is fetched less often. */
const REST_PER_WORK = 10;

/** Fetches a value whenever it is stale, one fetch at a time, at a pace that a busy writer cannot raise. */
export class PacedFetch<Value> {
  private isStale = false;
  private isFetching = false;
  private isDisposed = false;

  constructor(
    private readonly pace: Pace,
    private readonly fetch: () => Promise<Value | undefined>,
    private readonly deliver: (value: Value) => void,
  ) {}

  refresh(): void {
    this.isStale = true;
    if (!this.isFetching) void this.fetchWhileStale();
  }

  dispose(): void {
    this.isDisposed = true;
  }

  private async fetchWhileStale(): Promise<void> {
    const { minRestMs, maxRestMs } = this.pace;
    this.isFetching = true;
    while (this.isStale && !this.isDisposed) {
      this.isStale = false;
      const startMs = Date.now();
      const value = await this.fetch().catch(() => undefined);
      if (value === undefined || this.isDisposed) continue;
      this.deliver(value);
      const restMs = Math.min(Math.max(minRestMs, (Date.now() - startMs) * REST_PER_WORK), maxRestMs);
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    this.isFetching = false;
  }
}
