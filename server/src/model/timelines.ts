// Phases are the dearest analysis, and an append changes those of the last runs only.
import type { Silence } from '../analysis/phases/bursts';
import type { Phase } from '../analysis/phases/phases';
import type { Run } from '../analysis/run';

export interface Timeline {
  readonly phases: readonly Phase[];
  readonly silences: readonly Silence[];
}

/** Remembers each run's timeline for as long as its records stay. */
export class Timelines {
  private readonly byRun = new WeakMap<Run, Timeline>();
  private runs: readonly Run[] = [];

  cutBackTo(recordCount: number): void {
    // A run builds on those before it, so none after a changed one is kept.
    const changed = this.runs.findIndex((run) => (run.successor?.ordinal ?? run.lastOrdinal) >= recordCount);
    if (changed >= 0) this.runs = this.runs.slice(0, changed);
  }

  /** The same runs, as the objects of last time where nothing has changed. */
  reuseRuns(runs: readonly Run[]): readonly Run[] {
    let isUnchanged = true;
    const before = this.runs;
    return (this.runs = runs.map((run, index) => {
      const old = before[index];
      isUnchanged &&= old !== undefined && isSame(old, run);
      return old && isUnchanged ? old : run;
    }));
  }

  of(run: Run, infer: () => Timeline): Timeline {
    const timeline = this.byRun.get(run) ?? infer();
    this.byRun.set(run, timeline);
    return timeline;
  }
}

/** Later records can extend a run, end it, rename its stream or tell its year. */
function isSame(a: Run, b: Run): boolean {
  return (
    a.first.ordinal === b.first.ordinal &&
    a.lastOrdinal === b.lastOrdinal &&
    a.spans.length === b.spans.length &&
    a.successor?.ordinal === b.successor?.ordinal &&
    Object.is(a.successor?.timeMs, b.successor?.timeMs) &&
    a.stream === b.stream &&
    Object.is(a.startMs, b.startMs) &&
    Object.is(a.endMs, b.endMs)
  );
}
