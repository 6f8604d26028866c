/** How many entries each list of the model keeps. */
export const BUDGET = {
  findings: 2000,
  stalls: 2000,
  traces: 2000,
  phases: 5000,
  runs: 2000,
  silences: 2000,
  webhooks: 1000,
  /** Services, and API groups, in one run. */
  evidence: 5000,
} as const;

/** Keeps the entries that matter most, in their order, and returns the others. */
export function trimToBudget<Item>(
  items: Item[],
  budget: number,
  importance: (item: Item) => number,
): Item[] {
  if (items.length <= budget) return [];
  const scores = new Float64Array(items.map(importance));
  const sorted = scores.toSorted();
  const lowestKept = sorted[items.length - budget] ?? 0;
  let tiesKept = sorted.lastIndexOf(lowestKept) + 1 - (items.length - budget);
  const dropped: Item[] = [];
  let length = 0;
  items.forEach((item, index) => {
    const score = scores[index] ?? 0;
    if (score > lowestKept || (score === lowestKept && tiesKept-- > 0)) items[length++] = item;
    else dropped.push(item);
  });
  items.length = length;
  return dropped;
}

/** A list of finished things that stays within twice its budget while it grows, and counts what it leaves out. */
export class BudgetedList<Item> {
  omitted = 0;
  private readonly items: Item[] = [];
  /** Known once the list has been full. A later entry must matter more to be kept. */
  private lowestKept = NaN;

  constructor(
    private readonly budget: number,
    private readonly importance: (item: Item) => number,
  ) {}

  add(item: Item): void {
    if (this.importance(item) <= this.lowestKept) this.omitted += 1;
    else if (this.items.push(item) >= 2 * this.budget)
      this.lowestKept = Math.min(...this.trim().map(this.importance));
  }

  /** Lets a copy of the list share its items. Freezing is slow, so it waits until a copy is wanted. */
  freezeItems(): void {
    for (const item of this.items) Object.freeze(item);
  }

  /** The entries that are kept, in the order in which they were added. */
  trim(): Item[] {
    this.omitted += trimToBudget(this.items, this.budget, this.importance).length;
    return this.items;
  }
}
