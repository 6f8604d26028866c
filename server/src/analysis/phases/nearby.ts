// Installs are inferred by comparing each thing with its neighbours only, which keeps a huge run linear.

export const NEIGHBOURS = 32;

/** The first neighbour on either side of an index that passes a test. */
export function findAround<Item>(
  items: readonly Item[],
  index: number,
  test: (item: Item, index: number) => boolean,
): Item | undefined {
  const end = Math.min(items.length, index + NEIGHBOURS);
  for (let other = Math.max(0, index - NEIGHBOURS); other < end; other += 1) {
    const item = items[other];
    if (item && test(item, other)) return item;
  }
  return undefined;
}

/** The last of a list's last few that passes a test. */
export function findRecent<Item>(items: readonly Item[], test: (item: Item) => boolean): Item | undefined {
  for (let index = items.length - 1; index >= Math.max(0, items.length - NEIGHBOURS); index -= 1) {
    const item = items[index];
    if (item && test(item)) return item;
  }
  return undefined;
}
