// What a program's own output shows with no rule: that it died, that it is stuck, and what it cannot reach.
import { group } from 'd3-array';
import type { LastError, ProgramOutput, Repeated } from '../../analysis/output/program-output';
import { lastingIn, stuckOn } from '../../analysis/output/stuck';
import { isInRun, type Run } from '../../analysis/run';
import type { Cluster } from '../../cluster/cluster';
import { containerNameOf, withoutContainer, type Entity } from '../../cluster/entity';
import type { Complaint } from '../../facts/complaints/complaint';
import { isVague } from '../../facts/complaints/reason';
import { lastingNameOf } from '../../facts/generated-names';
import { templateOf } from '../../facts/message-template';
import type { Need } from '../../facts/needs';
import { countWhile } from '../../store/table';
import { MINUTE_MS } from '../../text/time';
import { commandError } from '../catalogue/process/command-error';
import { failedStart } from '../catalogue/process/failed-start';
import { fatalExit } from '../catalogue/process/fatal-exit';
import { callFailing } from '../catalogue/programs/call-failing';
import { neighbourError } from '../catalogue/programs/neighbour-error';
import { programStuck } from '../catalogue/programs/program-stuck';
import { sharedError } from '../catalogue/programs/shared-error';
import type { Found } from '../check';
import { witnessAt, type Witness } from '../fault';
import { explainText } from '../matching/matching';
import { symptomOfText } from '../matching/symptoms';
import type { Rule } from '../rule';
import { failedCallIn } from './failed-calls';

/** One life of a program, and what the rest of the input says of it. */
interface Life {
  readonly output: ProgramOutput;
  readonly writer: Entity;
  readonly isLatest: boolean;
  /** What it is known to fail at. */
  readonly fails: Extract<Need, 'running' | 'readiness'> | undefined;
  readonly isWell: boolean;
  /** Nothing tells how any pod or node fares, so its log was given for what it says itself. */
  readonly isAlone: boolean;
}

/** These quote an error and know nothing of it. */
const QUOTING: readonly Rule[] = [neighbourError, fatalExit, commandError, failedStart];
/** A program that is well, and has been silent this long, has stopped trying or got through. */
const QUIET_MS = 2 * MINUTE_MS;
/** Fewer records after an "Error:" may be a command's advice. */
const MIN_RECORDS_OF_WORK = 5;

/** The witnesses, with those added that outputs give, and without those that they replace. */
export function withOutputs(witnesses: readonly Witness[], cluster: Cluster): Witness[] {
  const reader = new OutputReader(witnesses, cluster);
  const failing = new Map(witnesses.flatMap(stepFailedIn));
  const writers = ['Container', 'Pod', 'Process'].flatMap((kind) => cluster.ofKind(kind));
  const isAlone =
    cluster.inventory.all('Pod').length === 0 &&
    !writers.some((writer) =>
      cluster.runsOf(writer).some((run) => isOfKubernetes(run) || run.provenance.unit),
    );
  for (const writer of writers) {
    const outputs = cluster.ownOutputsOf(writer);
    if (outputs.length === 0) continue;
    const health = cluster.healthOf(writer);
    const byState = (['running', 'readiness'] as const).find(
      (need) => cluster.stateOf(writer, need)?.isMet === false,
    );
    const fails =
      health === 'unknown' ? (failing.get(writer) ?? failing.get(cluster.podOf(writer))) : byState;
    const isWell = health === 'well' || health === 'gone';
    // A container that was just started again has not yet come to its error.
    const telling =
      (fails === 'running' && outputs.findLast(({ lastError }) => lastError?.isAtEnd)) || outputs.at(-1);
    for (const output of outputs)
      reader.read({
        output,
        writer,
        isLatest: (output === telling || writer.kind === 'Process') && !hasSucceeded(writer, cluster),
        fails,
        isWell,
        isAlone,
      });
  }
  return reader.result();
}

/** It did its work in the end, whatever it last complained of. */
function hasSucceeded(container: Entity, cluster: Cluster): boolean {
  const pod = cluster.objectOf(cluster.podOf(container), 'Pod')?.object;
  const state = pod?.statuses?.find(({ name }) => name === containerNameOf(container))?.state;
  return pod?.phase === 'Succeeded' || (state?.phase === 'terminated' && state.exitCode === 0);
}

function isOfKubernetes({ component }: Run): boolean {
  return component !== undefined && component !== 'kubectl';
}

function stepFailedIn({ rule: { breaks, role }, victim }: Witness): [Entity, 'running'][] {
  return victim && role === 'effect' && typeof breaks === 'object' && breaks.includes('running')
    ? [[victim, 'running']]
    : [];
}

class OutputReader {
  private readonly all: Set<Witness>;
  /** The last errors of failing containers that name nothing and that no rule knows. */
  private readonly unexplained: {
    error: LastError;
    life: Life;
    own: Partial<Witness>;
    known: Witness | undefined;
  }[] = [];
  private readonly byRun: ReadonlyMap<Run | undefined, readonly Witness[]>;

  constructor(
    witnesses: readonly Witness[],
    private readonly cluster: Cluster,
  ) {
    this.all = new Set(witnesses);
    this.byRun = group(witnesses, ({ run }) => run);
  }

  result(): Witness[] {
    const byError = group(this.unexplained, ({ error }) => templateOf(error.reason));
    for (const [template, alike] of byError) {
      const workloads = new Set(alike.map(({ life }) => this.cluster.workloadOf(life.writer)));
      if (workloads.size < 2) continue;
      for (const { error, life, own, known } of alike) {
        const title = `${workloads.size} workloads fail with the same error: ${error.reason}`;
        const found = { title, reason: error.reason, severity: 'error' } as const;
        this.replace(
          known,
          this.ofFinding(sharedError, `${sharedError.id}/${template}`, found, error, life, own),
        );
      }
    }
    return [...this.all];
  }

  read(life: Life): void {
    const { output, isLatest, writer } = life;
    // The rules know Kubernetes' own programs, and klog says by itself when a process ends.
    const runs = this.cluster.runsOf(writer);
    if (runs.some((run) => isOfKubernetes(run) && isInRun(run, output.lastLine.ordinal))) return;
    this.forgiveErrorsInPassing(life);
    const lasting = isLatest ? lastingIn(output).filter((one) => this.readLasting(one, life)) : [];
    const { lastError } = output;
    if (lastError?.isAtEnd && !lasting.some(({ lastOrdinal }) => lastOrdinal === lastError.ordinal))
      this.readLastError(lastError, life);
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

  /** True if it gave a witness. */
  private readLasting(repeated: Repeated, life: Life): boolean {
    const { complaint, count, firstOrdinal, lastOrdinal, longestGapMs } = repeated;
    const { output, fails, isWell } = life;
    const { run, known } = this.sourceOf(lastOrdinal, life);
    if (!run || !isUnread(complaint, run, known)) return false;
    const [first, last] = [this.cluster.placeAt(firstOrdinal), this.cluster.placeAt(lastOrdinal)];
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
    const isStuck =
      isOneProgram && !fails && !isWell && output.readyOrdinal === undefined && stuckOn(output) === repeated;
    const witness =
      this.ofCall(complaint, life, { ...extent, first, startMs: first.timeMs }) ??
      (isStuck && !known ? this.ofComplaint(programStuck, complaint, life, extent) : undefined);
    if (witness) this.replace(known, witness);
    return witness !== undefined;
  }

  private readLastError(error: LastError, life: Life): void {
    const { fails, isWell, isLatest, output } = life;
    const { run, known } = this.sourceOf(error.ordinal, life);
    if (!run || (run.recordKind === 'klog' && run.pid !== 0)) return;
    // Where a status or the kubelet tells of its end, that finding quotes the error.
    const isDeath = !!known?.isDeath || (error.isFatal && !fails && !isWell);
    const own = known ?? { run };
    if (known && !QUOTING.includes(known.rule)) {
      if (isDeath && known.rule.severity !== 'info' && !known.detail)
        this.replace(known, { ...known, isDeath });
      return;
    }
    const isPaste =
      life.isAlone &&
      (output.readyOrdinal === undefined
        ? known !== undefined || isTechnical(error)
        : error.failure !== undefined);
    if (!isDeath && !isPaste && !(fails && isLatest)) return;
    const call = this.ofCall(error, life, { ...own, isDeath });
    if (call) return this.replace(known, call);
    if (fails && isLatest && !isDeath && !isVague(error.reason))
      this.unexplained.push({ error, life, own, known });
    if (isDeath) {
      const rule = known?.isDeath ? known.rule : fatalExit;
      this.replace(known, this.ofComplaint(rule, error, life, { ...own, isDeath }));
    } else if (isPaste) {
      const found = {
        title: `The log ends with an error: ${error.reason}`,
        reason: error.reason,
        severity: 'warning',
      } as const;
      const witness = this.ofComplaint(neighbourError, error, life, own);
      this.replace(
        known,
        witness.rule === neighbourError ? { ...witness, detail: { kind: 'found', found } } : witness,
      );
    }
  }

  private ofCall(complaint: Complaint, life: Life, own: Partial<Witness>): Witness | undefined {
    const call = failedCallIn(complaint, life.writer, this.cluster);
    if (!call) return undefined;
    const isRepeatedPaste = life.isAlone && (own.records ?? 0) > 1;
    const matters = !!life.fails || !!own.isDeath || call.isInCluster || isRepeatedPaste;
    const key = `${callFailing.id}/${lastingNameOf(call.subject)}`;
    return this.ofFinding(
      callFailing,
      key,
      { ...call, severity: matters ? 'error' : 'warning' },
      complaint,
      life,
      own,
    );
  }

  /** It stands above whatever is known of its writer's failing. */
  private ofFinding(
    rule: Rule,
    key: string,
    found: Found,
    complaint: Complaint,
    { writer, fails }: Life,
    own: Partial<Witness>,
  ): Witness {
    const { subject } = found;
    return {
      ...this.witnessOf(rule, complaint, own),
      key,
      subject,
      victim: writer,
      mentions: [
        ...(subject ? [subject] : []),
        ...(writer.kind === 'Process' ? [] : [withoutContainer(writer)]),
      ],
      detail: { kind: 'found', found: { ...found, breaks: fails ? [fails] : [] } },
    };
  }

  /** A rule may know the words of a record that had no level, or of a reason that stood on an earlier line. */
  private ofComplaint(
    fallback: Rule,
    complaint: Complaint,
    { writer }: Life,
    own: Partial<Witness>,
  ): Witness {
    const rule = explainText(complaint.reason);
    if (!rule || rule.severity === 'info' || (rule.role ?? 'cause') !== 'cause') {
      const key = own.rule === fallback ? own.key : `${fallback.id}/${templateOf(complaint.text)}`;
      return { ...this.witnessOf(fallback, complaint, own), key: key ?? fallback.id };
    }
    const { key, subject } = symptomOfText(rule, complaint.reason, writer);
    return { ...this.witnessOf(rule, complaint, own), key, subject, mentions: subject ? [subject] : [] };
  }

  private witnessOf(rule: Rule, complaint: Complaint | LastError, own: Partial<Witness>): Witness {
    const { ordinal, text, reason } = complaint;
    const place = this.cluster.placeAt('reasonOrdinal' in complaint ? complaint.reasonOrdinal : ordinal);
    const quotation = { text, reason, place };
    return witnessAt(rule, this.cluster.placeAt(ordinal), text, { records: 1, ...own, rule, quotation });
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

/** Prose speaks of errors too, but seldom beside a colon and a path, an address or a quoted name. */
function isTechnical({ text, failure }: Complaint): boolean {
  return (
    failure !== 'waiting' &&
    text.includes(': ') &&
    (failure !== undefined || /\w\/\w|\w:\d|["']\S+["']/.test(text))
  );
}

/** No rule knows it. klog's warnings and errors all have a rule, if only one that quotes them or finds them routine. */
function isUnread({ level }: Complaint, run: Run, known: Witness | undefined): boolean {
  return known ? known.rule === neighbourError : run.recordKind !== 'klog' || level === 'info';
}
