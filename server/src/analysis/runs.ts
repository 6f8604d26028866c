// Tells the processes in a log apart.
import type { Milestone } from '../facts/lifecycle';
import type { Facts, RecordRow, Table } from '../store/table';
import type { BundledLog } from './logs';
import { findRenames } from './renames';
import { hasExited, type Run } from './run';
import { addMilestone, addRecord, beginRun, isRestart, type RunInProgress } from './run-progress';

/** A new process is compared with this many earlier ones of its unit. */
const MAX_PREDECESSORS = 64;

export interface FoundRuns {
  /** In the order in which they begin. Every record with a header, and every crash, is in one. */
  readonly runs: readonly Run[];
  /** The names on records that stand for another stream. */
  readonly renames: ReadonlyMap<string, string>;
}

/** What is known of the records from outside them. */
export interface Surroundings {
  readonly logs: readonly Pick<BundledLog, 'from' | 'provenance' | 'totals'>[];
  /** Plain text belongs to a run only where it is all that a container wrote, or a rule knows it. */
  readonly isTextOfNote: (ordinal: number) => boolean;
}

const NO_SURROUNDINGS: Surroundings = { logs: [], isTextOfNote: () => false };

export function findRuns(
  records: Table<RecordRow>,
  milestones: Facts<Milestone>,
  surroundings = NO_SURROUNDINGS,
): FoundRuns {
  const runs = followRuns(records, milestones, surroundings, new Map());
  const renames = findRenames(runs.filter(({ recordKind }) => recordKind === 'klog'));
  return {
    runs: renames.size === 0 ? runs : followRuns(records, milestones, surroundings, renames),
    renames,
  };
}

function followRuns(
  records: Table<RecordRow>,
  milestones: Facts<Milestone>,
  { logs, isTextOfNote }: Surroundings,
  renames: ReadonlyMap<string, string>,
): Run[] {
  const runs: Run[] = [];
  let [section, nextLog] = [-1, 0];
  const running = new Running();
  let previous: RunInProgress | undefined;
  let span = { from: 0, to: 0 };
  let [nextIndex, next] = [0, milestones.at(0)];

  const isInRun = (ordinal: number): boolean => {
    const log = logs[nextLog - 1];
    return (log?.provenance.pod !== undefined && log.totals.count === 0) || isTextOfNote(ordinal);
  };

  for (let ordinal = 0, record; (record = records.at(ordinal)); ordinal += 1) {
    const { kind } = record;
    for (; nextLog < logs.length && logs[nextLog]?.from === ordinal; nextLog += 1)
      [section, previous] = [ordinal, undefined];
    if (kind === 'section') section = ordinal;
    if (kind === 'section' || kind === 'copy' || (kind === 'text' && !isInRun(ordinal))) continue;
    const milestone = next?.place.ordinal === ordinal ? next.fact : undefined;
    if (milestone) next = milestones.at((nextIndex += 1));

    const stream = renames.size === 0 ? record.stream : (renames.get(record.stream) ?? record.stream);
    let run = running.writerOf(record, stream, milestone);
    if (run && milestone && isRestart(run, milestone, record)) {
      run.successor = record;
      running.remove(run);
      run = undefined;
    }
    if (!run) {
      const provenance = logs[nextLog - 1]?.provenance ?? {};
      runs.push((run = running.add(beginRun(record, stream, section, provenance))));
    }
    if (run !== previous) {
      running.noteLatest((previous = run));
      run.spans.push((span = { from: ordinal, to: ordinal }));
    }
    span.to = ordinal + 1;
    addRecord(run, record);
    if (milestone) addMilestone(run, milestone, record);
    if (milestone?.kind === 'start') endPredecessors(run, running);
  }
  return runs;
}

/** An earlier process of the same unit is over once it has stopped, or its component starts again. */
function endPredecessors(next: RunInProgress, running: Running): void {
  for (const run of running.inUnit(next.unit)) {
    if (run === next || run.lastOrdinal > next.first.ordinal) continue;
    const isReplaced = run.component !== undefined && run.component === next.component;
    if (isReplaced) run.successor = next.first;
    if (isReplaced || run.shutdown || hasExited(run)) running.remove(run);
  }
}

/** The runs that may still get records. */
class Running {
  private readonly byStream = new Map<
    string,
    { latest?: RunInProgress; byPid: Map<number, RunInProgress> }
  >();
  /** The runs that are not klog's, one for each stream. */
  private readonly others = new Map<string, RunInProgress>();
  private readonly byUnit = new Map<string, readonly RunInProgress[]>();

  writerOf(
    { kind, pid, isThread }: RecordRow,
    stream: string,
    milestone?: Milestone,
  ): RunInProgress | undefined {
    const inStream = this.byStream.get(stream);
    const latest = inStream?.latest;
    // kubectl ends with a line that has no header.
    if (kind === 'formatted' && milestone?.component === 'kubectl' && latest) return latest;
    if (kind !== 'klog' && (kind !== 'crash' || !latest)) return this.others.get(stream);
    if (kind === 'crash') {
      const isOwnStart =
        milestone?.kind === 'exit' && milestone.isCommandError && latest && hasExited(latest);
      return isOwnStart ? undefined : latest;
    }
    if (latest?.pid === pid) return latest;
    return inStream?.byPid.get(pid) ?? (isThread && latest && !hasExited(latest) ? latest : undefined);
  }

  inUnit(unit: string): readonly RunInProgress[] {
    return this.byUnit.get(unit) ?? [];
  }

  add(run: RunInProgress): RunInProgress {
    if (run.recordKind !== 'klog') {
      this.others.set(run.stream, run);
      return run;
    }
    if (!this.byStream.has(run.stream)) this.byStream.set(run.stream, { latest: run, byPid: new Map() });
    this.byStream.get(run.stream)?.byPid.set(run.pid, run);
    this.byUnit.set(run.unit, [...this.inUnit(run.unit).slice(1 - MAX_PREDECESSORS), run]);
    return run;
  }

  noteLatest(run: RunInProgress): void {
    const inStream = this.byStream.get(run.stream);
    if (inStream && run.recordKind === 'klog') inStream.latest = run;
  }

  remove(run: RunInProgress): void {
    const inStream = this.byStream.get(run.stream);
    if (inStream?.latest === run) inStream.latest = undefined;
    if (inStream?.byPid.get(run.pid) === run) inStream.byPid.delete(run.pid);
    this.byUnit.set(
      run.unit,
      this.inUnit(run.unit).filter((other) => other !== run),
    );
  }
}
