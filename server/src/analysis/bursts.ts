import type { Entry, Place } from '../scan/entry';
import { lastOf } from '../words/lists';
import { endOfSecond, MINUTE_MS } from '../words/time';

export interface Burst {
  readonly start: Place;
  endMs: number;
  /** It was asked for, rather than found after a silence. */
  readonly isCut: boolean;
  /** It holds nothing but registrations of API groups, as a periodic resync does. */
  onlyRegisters: boolean;
}

/** A stretch in which a run logged nothing. */
export interface Silence {
  readonly before: Place;
  readonly durationMs: number;
}

export const MIN_SILENCE_MS = MINUTE_MS;
const MAX_BURSTS = 1024;

/** One run's records, parted by its silences. A long run keeps only the longer silences. */
export class Bursts {
  list: Burst[];
  private current: Burst;
  private gapMs = MIN_SILENCE_MS;
  private cutAfterMs = Infinity;

  constructor(first: Place) {
    this.current = { start: first, endMs: first.timeMs, isCut: false, onlyRegisters: false };
    this.list = [this.current];
  }

  observe(record: Entry, isRegistration: boolean): void {
    const { timeMs } = record;
    const isCut = timeMs >= this.cutAfterMs;
    if (isCut || Math.abs(timeMs - this.current.endMs) >= this.gapMs) this.begin(record.place, isCut);
    else if (timeMs > this.current.endMs) this.current.endMs = timeMs;
    if (!isRegistration) this.current.onlyRegisters = false;
  }

  /** Begins a burst with the first record after this time, even in a log that is never silent. */
  cutAfter(timeMs: number): void {
    this.cutAfterMs = endOfSecond(timeMs);
  }

  silences(): Silence[] {
    const silences: Silence[] = [];
    let lastMs = NaN;
    for (const { start, endMs } of this.list) {
      const durationMs = start.timeMs - lastMs;
      if (durationMs >= MIN_SILENCE_MS) silences.push({ before: start, durationMs });
      lastMs = endMs;
    }
    return silences;
  }

  private begin(start: Place, isCut: boolean): void {
    if (isCut) this.cutAfterMs = Infinity;
    while (this.list.length >= MAX_BURSTS) this.mergeNeighbours();
    this.current = { start, endMs: start.timeMs, isCut, onlyRegisters: true };
    this.list.push(this.current);
  }

  private mergeNeighbours(): void {
    this.gapMs *= 2;
    const merged: Burst[] = [];
    for (const burst of this.list) {
      const previous = lastOf(merged);
      if (!previous || Math.abs(burst.start.timeMs - previous.endMs) >= this.gapMs) merged.push(burst);
      else {
        previous.endMs = burst.endMs;
        previous.onlyRegisters &&= burst.onlyRegisters;
      }
    }
    this.list = merged;
  }
}
