/** `at(-1)`, which takes hundreds of instructions in Node 20. */
export function lastOf<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 0 ? undefined : items[items.length - 1];
}
