const NONE: readonly never[] = [];

/** An index that can grow. */
export class MultiMap<Key, Value> {
  private readonly lists = new Map<Key, Value[]>();

  add(key: Key, value: Value): void {
    if (!this.lists.get(key)?.push(value)) this.lists.set(key, [value]);
  }

  get(key: Key): readonly Value[] {
    return this.lists.get(key) ?? NONE;
  }
}
