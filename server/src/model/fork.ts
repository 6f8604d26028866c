import { Place } from '../scan/entry';

/**
 * A deep copy of a reader's state, so that the copy can be finished while the original reads on.
 * Places and frozen objects never change, so they are shared. State must not hide in closures.
 */
export function fork<State extends object>(state: State, shared: readonly object[]): State {
  const copies = new Map<object, object>(shared.map((object) => [object, object]));

  function copyOf<Value>(value: Value): Value {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Place || value instanceof RegExp) return value;
    if (Object.isFrozen(value)) return value;
    return (copies.get(value) ?? copyObject(value)) as Value;
  }

  function copyObject(original: object): object {
    if (Array.isArray(original)) {
      const copy = remember<unknown[]>(original, []);
      for (const item of original) copy.push(copyOf(item));
      return copy;
    }
    if (original instanceof Map) {
      const copy = remember(original, new Map<unknown, unknown>());
      for (const [key, value] of original) copy.set(copyOf(key), copyOf(value));
      return copy;
    }
    if (original instanceof Set) return remember(original, new Set([...original].map(copyOf)));
    const prototype = Object.getPrototypeOf(original) as object;
    const blank: object =
      prototype === Object.prototype ? { ...original } : (Object.create(prototype) as object);
    const copy = remember(original, blank) as Record<string, unknown>;
    for (const key of Object.keys(original)) copy[key] = copyOf((original as Record<string, unknown>)[key]);
    return copy;
  }

  function remember<Copy extends object>(original: object, copy: Copy): Copy {
    copies.set(original, copy);
    return copy;
  }

  return copyOf(state);
}
