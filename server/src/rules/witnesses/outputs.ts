// What a program's own output shows with no rule: that it died, that it is stuck, and what it cannot reach.
import { group } from 'd3-array';
import type { LastError, ProgramOutput, Repeated } from '../../analysis/output/program-output';
import { lastingIn, MIN_RECORDS_OF_WORK, stuckOn, unresolvedErrorIn } from '../../analysis/output/stuck';
import { isInRun, type Run } from '../../analysis/run';
import type { Cluster } from '../../cluster/cluster';
import type { Complaint } from '../../facts/complaints/complaint';
import { isVague } from '../../facts/complaints/reason';
import { templateOf } from '../../facts/message-template';
import { countWhile } from '../../store/table';
import { MINUTE_MS, SECOND_MS } from '../../text/time';
import { commandError } from '../catalogue/process/command-error';
import { failedStart } from '../catalogue/process/failed-start';
import { fatalExit } from '../catalogue/process/fatal-exit';
import { goPanic } from '../catalogue/process/go-panic';
import { neighbourError } from '../catalogue/programs/neighbour-error';
import { programStuck } from '../catalogue/programs/program-stuck';
import { sharedError } from '../catalogue/programs/shared-error';
import type { Witness } from '../fault';
import type { Rule } from '../rule';
import { asCause, asFailedCall, asKnown, asQuoted, type Evidence } from './complaints';
import { livesIn, type Life } from './lives';
import { asWarning, fragmentsIn, isWhyItWasPasted } from './pastes';

/** These quote an error and know nothing of it. */
const QUOTING: readonly Rule[] = [neighbourError, fatalExit, commandError, failedStart];
/** A program that is well, and has been silent this long, has stopped trying or got through. */
const QUIET_MS = 2 * MINUTE_MS;
/** A program that logs on for this long did not stop at an error. */
const WORKED_ON_MS = 10 * SECOND_MS;

/** The witnesses, with those added that outputs give, and without those that they replace. */
export function withOutputs(witnesses: readonly Witness[], cluster: Cluster): Witness[] {
  const reader = new OutputReader(witnesses, cluster);
  for (const life of livesIn(cluster, witnesses)) reader.read(life);
  return reader.result();
}

class OutputReader {
  private readonly all: Set<Witness>;
  private readonly byRun: ReadonlyMap<Run | undefined, readonly Witness[]>;
  /** The last errors of failing containers that name nothing and that no rule knows, each with its witness so far. */
  private readonly unexplained = new Map<Evidence, Witness | undefined>();

  constructor(
    witnesses: readonly Witness[],
    private readonly cluster: Cluster,
  ) {
    this.all = new Set(witnesses);
    this.byRun = group(witnesses, ({ run }) => run);
  }

  read(life: Life): void {
    const { output, isLatest, isAlone } = life;
    this.forgiveErrorsInPassing(life);
    const fragments = isAlone ? this.readFragments(life) : [];
    const lasting = (isLatest ? lastingIn(output) : []).filter(
      (one) => !fragments.includes(one) && this.readLasting(one, life),
    );
    const { lastError, lastRefusal } = output;
    const error = lastError?.isAtEnd ? lastError : isAlone ? this.recentErrorIn(output) : undefined;
    if (error && ![...fragments, ...lasting].some(({ lastOrdinal }) => lastOrdinal === error.ordinal))
      this.readLastError(error, life);
    if (isAlone && lastRefusal) this.readRefusal(lastRefusal, life);
  }

  result(): Witness[] {
    const { cluster } = this;
    for (const [template, alike] of group(this.unexplained, ([{ complaint }]) =>
      templateOf(complaint.reason),
    )) {
      const workloads = new Set(alike.map(([{ life }]) => cluster.workloadOf(life.writer)));
      for (const [evidence, known] of workloads.size > 1 ? alike : []) {
        const { reason } = evidence.complaint;
        const title = `${workloads.size} workloads fail with the same error: ${reason}`;
        this.replace(
          known,
          asCause(sharedError, template, { title, reason, severity: 'error' }, evidence, cluster),
        );
      }
    }
    return [...this.all];
  }

  /** Any program may print "Error:" or "FATAL" and go on with its work. */
  private forgiveErrorsInPassing({ output, writer }: Life): void {
    const { lastError, lastLine, firstOrdinal, readyOrdinal } = output;
    const runs = this.cluster.runsOf(writer).filter((run) => run.pid === 0);
    for (const witness of runs.flatMap((run) => this.byRun.get(run) ?? [])) {
      const { rule, last, run, key } = witness;
      const isOwn = last.ordinal >= firstOrdinal && last.ordinal < lastLine.ordinal;
      if (!isOwn || rule === neighbourError || !QUOTING.includes(rule) || run?.component) continue;
      const isLast = lastError?.isAtEnd && last.ordinal >= lastError.firstClosingOrdinal;
      const isService = readyOrdinal !== undefined || writer.kind !== 'Process';
      if (!isLast && (isService || lastLine.ordinal - last.ordinal >= MIN_RECORDS_OF_WORK))
        this.replace(witness, {
          ...witness,
          rule: neighbourError,
          key: neighbourError.id + key.slice(rule.id.length),
          isDeath: false,
        });
    }
  }

  private recentErrorIn(output: ProgramOutput): LastError | undefined {
    const error = unresolvedErrorIn(output);
    const timeOf = ({ ordinal }: { ordinal: number }): number => this.cluster.placeAt(ordinal).timeMs;
    return error && timeOf(output.lastLine) - timeOf(error) > WORKED_ON_MS ? undefined : error;
  }

  /** Those that gave a witness. */
  private readFragments(life: Life): Repeated[] {
    return fragmentsIn(life.output).flatMap(({ repeated, rule }) => {
      const { complaint, count, firstOrdinal, lastOrdinal } = repeated;
      const { run, known } = this.sourceOf(firstOrdinal, life);
      if (!run || known) return [];
      const own = {
        run,
        last: this.cluster.placeAt(lastOrdinal),
        ordinals: [firstOrdinal, lastOrdinal],
        records: count,
      };
      this.all.add(asKnown(rule, complaint.text, { complaint, life, own }, this.cluster));
      return repeated;
    });
  }

  private readRefusal(complaint: Complaint, life: Life): void {
    const { run, known } = this.sourceOf(complaint.ordinal, life);
    if (!run || known) return;
    const witness = asQuoted(neighbourError, { complaint, life, own: { run } }, this.cluster);
    this.all.add(asWarning(witness, 'The program skipped its work', complaint));
  }

  /** True if it gave a witness. */
  private readLasting(repeated: Repeated, life: Life): boolean {
    const { complaint, count, firstOrdinal, lastOrdinal, longestGapMs } = repeated;
    const { output, fails, isWell } = life;
    const { run, known } = this.sourceOf(lastOrdinal, life);
    if (!run || !isUnread(complaint, run, known)) return false;
    const last = this.cluster.placeAt(lastOrdinal);
    if (isWell && this.cluster.endMs - last.timeMs > QUIET_MS) return false;
    const own = known?.first.ordinal === firstOrdinal ? known : undefined;
    const extent = {
      run,
      last,
      endMs: last.timeMs,
      longestGapMs: longestGapMs || 0,
      ordinals: own?.ordinals ?? [firstOrdinal, lastOrdinal],
      records: own?.records ?? count,
    };
    // A node's daemon serves many, and one complaint holds up none of the others.
    const isOneProgram = life.writer.kind !== 'Process' || life.isAlone;
    // Many fall silent once they get through, and a line without a time does not show how long ago that was.
    const mayGoOn = life.isAlone || longestGapMs > 0;
    const isStuck =
      isOneProgram &&
      mayGoOn &&
      !fails &&
      !isWell &&
      output.readyOrdinal === undefined &&
      stuckOn(output) === repeated;
    const evidence = { complaint, life, own: extent };
    const witness =
      asFailedCall(evidence, this.cluster) ??
      (isStuck && !known ? asQuoted(programStuck, evidence, this.cluster) : undefined);
    if (witness) this.replace(known, witness);
    return witness !== undefined;
  }

  private readLastError(error: LastError, life: Life): void {
    const { fails, isWell, isLatest, isAlone, output } = life;
    const { run, known } = this.sourceOf(error.ordinal, life);
    // klog says by itself when a process ends.
    if (!run || (run.recordKind === 'klog' && run.pid !== 0)) return;
    // Where a status or the kubelet tells of its end, that finding quotes the error.
    const isDeath = !!known?.isDeath || (saysItDied(error, life) && !fails && !isWell);
    // A program may panic with only the status of a command that it ran.
    const isMutePanic =
      known?.rule === goPanic && error.reasonOrdinal !== error.ordinal && isVague(error.text);
    if (known && !QUOTING.includes(known.rule) && !isMutePanic) {
      if (isDeath && known.rule.severity !== 'info' && !known.detail)
        this.replace(known, { ...known, isDeath });
      return;
    }
    const isPaste = isAlone && isWhyItWasPasted(error, output, known !== undefined);
    if (!isDeath && !isPaste && !(fails && isLatest)) return;

    // A container in back-off is silent for minutes, and its status says that it has not got over its last error.
    const isStillDown = isLatest && this.cluster.stateOf(life.writer, 'running')?.isMet === false;
    const own = { run, ...known, isDeath, ...(isStillDown && { source: 'status' as const }) };
    const evidence = { complaint: error, life, own };
    const call = asFailedCall(evidence, this.cluster);
    if (call) this.replace(known, call);
    else if (isDeath)
      this.replace(known, asQuoted(known?.isDeath ? known.rule : fatalExit, evidence, this.cluster));
    else if (isPaste)
      this.replace(
        known,
        asWarning(
          asQuoted(neighbourError, evidence, this.cluster),
          `The log ${error.isAtEnd ? 'ends with' : 'has'} an error`,
          error,
        ),
      );
    else if (!isVague(error.reason)) this.unexplained.set(evidence, known);
  }

  /** The run that a record is in, and the witness that a rule already gave for it. */
  private sourceOf(
    ordinal: number,
    { writer }: Life,
  ): { run?: Run | undefined; known?: Witness | undefined } {
    const run = this.cluster.runsOf(writer).findLast((one) => isInRun(one, ordinal));
    const has = ({ ordinals }: Witness): boolean =>
      ordinals[countWhile(ordinals.length, (index) => (ordinals[index] ?? 0) < ordinal)] === ordinal;
    return { run, known: run && this.byRun.get(run)?.find(has) };
  }

  private replace(known: Witness | undefined, witness: Witness): void {
    if (known) this.all.delete(known);
    this.all.add(witness);
  }
}

/** A node's plain text is mostly what some tool printed for its collector. */
function saysItDied({ isAtEnd, isFatal, isPlain }: LastError, { writer, isAlone }: Life): boolean {
  return isAtEnd && isFatal && (!isPlain || isAlone || writer.kind !== 'Process');
}

/** No rule knows it. klog's warnings and errors all have a rule, if only one that quotes them or finds them routine. */
function isUnread({ level }: Complaint, run: Run, known: Witness | undefined): boolean {
  return known ? known.rule === neighbourError : run.recordKind !== 'klog' || level === 'info';
}
