/** Lets a request that waits on the same text be answered first, and gathers a burst of appends. */
const DELAY_MS = 20;
/** A log that keeps changing gets new diagnostics no more often than this. */
const MIN_INTERVAL_MS = 250;

/** Does a job for a log soon after it is asked to, and once for many such requests. */
export class Pacer {
  /** For each log whose job is due, running or resting, whether it has been asked for again. */
  private readonly isWanted = new Map<string, boolean>();

  constructor(private readonly job: (uri: string) => Promise<void>) {}

  request(uri: string): void {
    if (!this.isWanted.has(uri)) setTimeout(() => this.run(uri), DELAY_MS);
    this.isWanted.set(uri, true);
  }

  private run(uri: string): void {
    if (!this.isWanted.get(uri)) return void this.isWanted.delete(uri);
    this.isWanted.set(uri, false);
    void this.job(uri).finally(() => setTimeout(() => this.run(uri), MIN_INTERVAL_MS));
  }
}
