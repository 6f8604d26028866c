import { Column, type PackedColumn } from './column';
import type { RecordTable } from './record-table';
import { countWhile, rowsOf, type FactRow, type Facts } from './table';

/** Plain data, which can cross to another thread. */
export interface PackedFacts<Fact> {
  readonly ordinals: PackedColumn;
  readonly facts: readonly Fact[];
}

/** The facts of one kind, each with the ordinal of its record. */
export class FactTable<Fact> implements Facts<Fact> {
  private readonly ordinals = new Column();
  private readonly facts: Fact[] = [];

  constructor(private readonly records: RecordTable) {}

  get length(): number {
    return this.facts.length;
  }

  add(ordinal: number, fact: Fact): void {
    this.ordinals.set(this.facts.length, ordinal);
    this.facts.push(fact);
  }

  pack(): PackedFacts<Fact> {
    return { ordinals: this.ordinals.pack(this.length), facts: this.facts };
  }

  /** Another log's facts, whose records begin at this ordinal. A copy of a record states nothing. */
  append({ ordinals, facts }: PackedFacts<Fact>, firstOrdinal: number): void {
    const own = new Column().append(0, ordinals);
    facts.forEach((fact, index) => {
      const ordinal = firstOrdinal + own.get(index);
      if (this.records.kindAt(ordinal) !== 'copy') this.add(ordinal, fact);
    });
  }

  cutBackTo(recordCount: number): void {
    this.facts.length = this.countBefore(recordCount);
  }

  at(index: number): FactRow<Fact> | undefined {
    const fact = this.facts[index];
    return fact === undefined ? undefined : { place: this.records.placeAt(this.ordinals.get(index)), fact };
  }

  [Symbol.iterator](): Iterator<FactRow<Fact>> {
    return rowsOf(this);
  }

  /** The fact that a record states, if it states one. */
  factOf(ordinal: number): Fact | undefined {
    const index = this.countBefore(ordinal);
    return this.ordinals.get(index) === ordinal ? this.facts[index] : undefined;
  }

  /** The rows of the records in some ranges of ordinals. */
  *within(ranges: readonly { readonly from: number; readonly to: number }[]): Generator<FactRow<Fact>> {
    for (const { from, to } of ranges) {
      for (
        let index = this.countBefore(from), row;
        this.ordinals.get(index) < to && (row = this.at(index));
      ) {
        yield row;
        index += 1;
      }
    }
  }

  private countBefore(ordinal: number): number {
    return countWhile(this.length, (index) => this.ordinals.get(index) < ordinal);
  }
}
