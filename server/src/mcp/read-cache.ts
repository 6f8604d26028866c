// What was read lately, for as long as what it was read from stays the same.
import { isDeepStrictEqual } from 'node:util';
import { sum } from 'd3-array';

export interface CacheLimits<Value> {
  readonly maxCount: number;
  /** The latest value stays, whatever it weighs. */
  readonly maxWeight: number;
  readonly weightOf: (value: Value) => number;
  readonly dispose?: (value: Value) => void;
}

/** It serves one caller at a time, since a later call may dispose of what an earlier one got. */
export class ReadCache<Value> {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, { readonly version: unknown; readonly value: Value }>();

  constructor(private readonly limits: CacheLimits<Value>) {}

  /** `version` is plain data, which differs if the value would. */
  async get(key: string, version: unknown, read: () => Promise<Value>): Promise<Value> {
    if (!isDeepStrictEqual(this.entries.get(key)?.version, version)) this.drop(key);
    const entry = this.entries.get(key) ?? { version, value: await read() };
    this.entries.delete(key);
    this.entries.set(key, entry);
    for (const oldest of this.entries.keys()) if (oldest !== key && this.isOverfull()) this.drop(oldest);
    return entry.value;
  }

  private isOverfull(): boolean {
    const { maxCount, maxWeight, weightOf } = this.limits;
    return (
      this.entries.size > maxCount || sum(this.entries.values(), ({ value }) => weightOf(value)) > maxWeight
    );
  }

  private drop(key: string): void {
    const entry = this.entries.get(key);
    this.entries.delete(key);
    if (entry) this.limits.dispose?.(entry.value);
  }
}
