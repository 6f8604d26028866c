/** Lets a request that waits on the same text be answered first, and gathers a burst of appends. */
const DELAY_MS = 20;
/** A log that keeps changing gets new diagnostics no more often than this. */
const MIN_INTERVAL_MS = 250;

/** Does a job for an item soon after it is asked to, and once for many such requests. */
export class Pacer<Item extends object> {
  private readonly waiting = new Set<Item>();
  private readonly doneMs = new WeakMap<Item, number>();

  constructor(private readonly job: (item: Item) => Promise<void>) {}

  request(item: Item): void {
    if (this.waiting.has(item)) return;
    this.waiting.add(item);
    const restMs = (this.doneMs.get(item) ?? -Infinity) + MIN_INTERVAL_MS - performance.now();
    setTimeout(() => void this.run(item), Math.max(DELAY_MS, restMs));
  }

  private async run(item: Item): Promise<void> {
    this.waiting.delete(item);
    await this.job(item);
    this.doneMs.set(item, performance.now());
  }
}
