const NONE: readonly never[] = [];

/** A list that has grown holds spare room, and a long log has a hundred thousand findings and phases. */
export function fitted<Item>(items: readonly Item[]): readonly Item[] {
  return items.length === 0 ? NONE : items.slice();
}
