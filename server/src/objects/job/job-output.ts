// Reads Zuul's job-output.txt, or plain Ansible output, for its tasks and for how the job ended.
import { stripVTControlCharacters } from 'node:util';
import { failedTestIn, MAX_FAILED_TESTS } from '../../scan/failed-tests';
import type { Interruption } from '../kinds/task';
import type { Piece, PieceReader } from '../lines';
import { placeOf } from '../place';
import type { StatementSink } from '../statement';
import { Failure } from './failure';
import { HostOutput } from './host-output';
import { Ledger } from './ledger';
import { jobStatements, type FailedTest } from './statements';
import { Transcript, type JobLine, type TaskRun } from './task-run';

const TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:[.,](\d{1,9}))?Z?(?: \|)?(?: |$)/;
const HOST = /^([\w.-]+)(?: -> \S+)? \|(?: |$)/;
/** Ansible's own headings end in stars. */
const TASK = /^(?:TASK|LOOP|RUNNING HANDLER) \[(.*)\]$/;
const RECAP_ROW =
  /^ok: \d+ changed: \d+ unreachable: (\d+) failed: (\d+)(?: skipped: \d+ rescued: (\d+) ignored: (\d+))?/;
const PLAYBOOK = /^([A-Z]+-)?RUN (?:START|END (\w+))/;
const INTERRUPTIONS = new Map<string, Interruption>([
  ['RESULT_TIMED_OUT', 'timed out'],
  ['RESULT_ABORTED', 'aborted'],
  ['RESULT_UNREACHABLE', 'unreachable'],
  ['RESULT_DISK_FULL', 'disk full'],
]);

export class JobOutput implements PieceReader {
  private readonly transcript = new Transcript();
  private task: TaskRun | undefined;
  /** For that task. Lines that name no host stand under ''. */
  private readonly hosts = new Map<string, HostOutput>();
  private readonly ledger = new Ledger();
  private readonly standing: Failure[] = [];
  private readonly failedTests: FailedTest[] = [];
  private first: JobLine | undefined;
  private last: JobLine | undefined;
  /** Zuul's main playbooks have ended. The console is saved during the later ones, so it never shows their end. */
  private hasRun: boolean | undefined;
  private runEnd: JobLine | undefined;

  constructor(private readonly sink: StatementSink) {}

  accept(piece: Piece): void {
    if (piece.column > 0) return;
    const { host, line } = unwrap(piece);
    this.note(line);
    let match;
    if (host && (match = RECAP_ROW.exec(line.text))) this.recap(host, line, match);
    else if (!host && (match = TASK.exec(line.text))) {
      this.endTask();
      // Whether Zuul or Ansible wrote it shows only in the results that follow.
      this.outputOf('').accept(line);
      this.task = this.outputOf('').nested.task ?? this.transcript.begin(match[1] ?? '', line);
    } else if (!host && (match = PLAYBOOK.exec(line.text))) {
      const [, stage, result] = match;
      if (result) this.endPlaybook(line, INTERRUPTIONS.get(result));
      if (!stage && result) this.runEnd = line;
      if (!stage || stage === 'PRE-') this.hasRun = !stage && !!result;
    } else this.outputOf(host).accept(line);
  }

  /** Whether a failure stands is known only later, so all is handed on at the end. */
  end(): void {
    const { transcript, standing: failures, failedTests, first, last } = this;
    if (!first || !last) return;
    const outputs = [...this.hosts.values()];
    const isFinished = this.hasRun ?? outputs.some(({ nested }) => nested.isFinished);
    this.endPlaybook(last, undefined);
    const endMs = ((this.hasRun && this.runEnd) || last).timeMs;
    jobStatements({ runs: transcript.runs, failures, failedTests, first, last, endMs, isFinished }).forEach(
      this.sink,
    );
  }

  private note(line: JobLine): void {
    if (line.text === '') return;
    this.first ??= line;
    if (line.timeMs >= 0 || !((this.last?.timeMs ?? NaN) >= 0)) this.last = line;
    const name = failedTestIn(line.text);
    if (name && this.failedTests.length < MAX_FAILED_TESTS)
      this.failedTests.push({ name, line: line.place.line });
  }

  private outputOf(host: string): HostOutput {
    const output = this.hosts.get(host) ?? new HostOutput(this.task, host, this.transcript);
    this.hosts.set(host, output);
    return output;
  }

  private endTask(): void {
    for (const [host, output] of this.hosts) {
      const { outcome, failures } = output.end();
      if (outcome === 'passed') this.ledger.noteProgress(host);
      else if (outcome === 'ignored') this.ledger.noteIgnored(host);
      else if (outcome === 'hidden') this.ledger.noteHidden(host, failures);
      else if (outcome === 'failed') this.ledger.add(host, failures);
      else this.keep(failures);
    }
    this.hosts.clear();
    this.task = undefined;
  }

  private recap(host: string, line: JobLine, counts: readonly (string | undefined)[]): void {
    const [unreachable = 0, failed = 0, rescued = 0, ignored = 0] = counts
      .slice(1)
      .map((count) => Number(count ?? 0));
    const [lastTask, known] = [this.task, this.standing.length];
    this.endTask();
    const failures = this.ledger.settle(host, unreachable + failed, rescued + ignored);
    const isUnexplained = unreachable + failed > 0 && failures.length === 0 && this.standing.length === known;
    this.keep(
      isUnexplained ? [new Failure(lastTask, host, line, 'only the recap says that it failed')] : failures,
    );
  }

  private endPlaybook(line: JobLine, interruption: Interruption | undefined): void {
    const running = interruption && this.runningTask(line);
    const [refusal, known] = [this.hosts.get('')?.nested.refusal, this.standing.length];
    this.endTask();
    this.keep(this.ledger.settleRest());
    if (refusal && this.standing.length === known) this.keep([refusal]);
    if (!interruption) return;
    // A host that cannot be reached has failed a task already, whose result says more.
    const unreached = interruption === 'unreachable' ? this.standing.at(-1) : undefined;
    const failure = unreached ?? running;
    if (failure) failure.interruption = interruption;
    if (running && !unreached) this.keep([running]);
  }

  private keep(failures: readonly Failure[]): void {
    for (const failure of failures) this.standing.push(failure);
  }

  private runningTask(line: JobLine): Failure {
    const running = [...this.hosts].flatMap(([host, output]) => {
      const task = host ? output.interrupt() : undefined;
      return task ? [new Failure(task, host, line, '')] : [];
    });
    return running[0] ?? new Failure(this.task, undefined, line, '');
  }
}

function unwrap(piece: Piece): { host: string; line: JobLine } {
  const plain = piece.text.includes('\x1b') ? stripVTControlCharacters(piece.text) : piece.text;
  const [time = '', date, clock, fraction = '0'] = TIME.exec(plain) ?? [];
  const [prefix = '', host = ''] = HOST.exec(plain.slice(time.length)) ?? [];
  // A nested job may stamp its lines too.
  const text = plain
    .slice(time.length + prefix.length)
    .replace(TIME, '')
    .trimEnd();
  const timeMs = time ? Date.parse(`${date}T${clock}.${fraction}Z`) : NaN;
  return { host, line: { text, timeMs: timeMs >= 0 ? timeMs : NaN, place: placeOf(piece) } };
}
