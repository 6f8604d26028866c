import { timeAxisOf } from '../analysis/clock/time-axis';
import { OutputCollector, type SavedOutputs } from '../analysis/output/collector';
import type { Extractor } from '../facts/extractor';
import type { TeamRule } from '../rules/team-rule';
import { Scanner, type Checkpoint } from '../scan/scanner';
import { Store } from '../store/store';
import { analyse, type Reading } from './analyse';
import { extractorsFor } from './extractors';
import type { LogModel } from './log-model';
import { placeDays } from './placed-days';
import { Timelines } from './timelines';

/** Owns one log's tables, and keeps them current as its text arrives. */
export class Log {
  private readonly store: Store;
  private readonly timelines = new Timelines();
  private scanner: Scanner;
  private outputs = new OutputCollector();
  private readonly outputsAt = new WeakMap<Checkpoint, SavedOutputs>();
  /** Where the text stood when the last records were taken to be whole. */
  private end: Checkpoint | undefined;

  constructor(moreExtractors: readonly Extractor<unknown>[] = [], teamRules: readonly TeamRule[] = []) {
    this.store = new Store([...extractorsFor(teamRules), ...moreExtractors]);
    this.scanner = this.scannerAt(undefined);
  }

  write(text: string): void {
    if (this.end) this.cutBackTo(this.end);
    this.scanner.write(text);
  }

  /** The end of the text so far, for `cutBackTo`. */
  checkpoint(): Checkpoint {
    if (this.end) return this.end;
    const checkpoint = this.scanner.checkpoint();
    this.outputsAt.set(checkpoint, this.outputs.save());
    return checkpoint;
  }

  /** Forgets the text that was written after a checkpoint. */
  cutBackTo(checkpoint: Checkpoint): void {
    this.store.cutBackTo(checkpoint.recordCount);
    this.timelines.cutBackTo(checkpoint.recordCount);
    this.outputs = new OutputCollector(this.outputsAt.get(checkpoint));
    this.scanner = this.scannerAt(checkpoint);
    this.end = undefined;
  }

  /** What the text so far says. */
  model(reading: Reading = {}): LogModel {
    if (!this.end) {
      this.end = this.checkpoint();
      this.scanner.end();
    }
    const calendar = timeAxisOf(placeDays(this.scanner.days));
    this.store.records.midnightsMs = calendar.dayStartsMs;
    return analyse(this.store, calendar, { ...reading, outputs: this.outputs.result() }, this.timelines);
  }

  private scannerAt(checkpoint: Checkpoint | undefined): Scanner {
    return new Scanner((record) => {
      this.store.add(record);
      this.outputs.add(record);
    }, checkpoint);
  }
}
