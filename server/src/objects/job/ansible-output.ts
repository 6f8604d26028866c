import { Failure } from './failure';
import { Ledger } from './ledger';
import type { JobLine, TaskRun, Transcript } from './task-run';

const TASK = /^(?:TASK|RUNNING HANDLER) \[(.*)\](?: \*+)?$/;
const HEADING = /^(?:PLAY |NO MORE HOSTS LEFT)/;
const FAILED = /^(?:fatal|failed): \[([^\]\s]+)[^\]]*\](?:: (?:FAILED|UNREACHABLE)!| \(item=)/;
const PASSED = /^(?:ok|changed): \[([^\]\s]+)/;
const RECAP_ROW = /^(\S+) +: ok=\d+ +changed=\d+ +unreachable=(\d+) +failed=(\d+)/;
/** From 2.19 the second also comes before each failed task's result. */
const REFUSAL = /^(?:ERROR!|\[ERROR\]:) (.+)/;

/** Follows what `ansible-playbook` prints, through any number of playbooks. */
export class AnsibleOutput {
  /** The latest task of a playbook that has not ended. */
  task: TaskRun | undefined;
  /** The last thing that it printed is a recap. */
  isFinished = false;
  /** An error of Ansible's own, with nothing of Ansible's after it. */
  refusal: Failure | undefined;
  /** By host, for that task. A loop fails once, however many of its items do. */
  private readonly failing = new Map<string, Failure>();
  private latest: Failure | undefined;
  private readonly ledger = new Ledger();
  /** By host and task, so that a playbook that is run again replaces its earlier result. */
  private readonly standing = new Map<string, Failure>();

  constructor(private readonly transcript: Transcript) {}

  /** False if the line is not Ansible's. */
  accept(line: JobLine): boolean {
    if (this.latest?.continueWith(line)) return true;
    const { text } = line;
    let match;
    if ((match = TASK.exec(text))) this.begin(this.transcript.begin(match[1] ?? '', line));
    else if ((match = FAILED.exec(text))) this.fail(match[1] ?? '', line);
    else if ((match = PASSED.exec(text))) this.pass(match[1] ?? '', line);
    else if (text === '...ignoring') this.ignoreLatest();
    else if ((match = RECAP_ROW.exec(text))) {
      this.begin(undefined);
      this.keep(this.ledger.settle(match[1] ?? '', Number(match[2]) + Number(match[3])));
    } else {
      this.acceptOther(line);
      return false;
    }
    this.refusal = undefined;
    this.isFinished = !this.task;
    return true;
  }

  /** The failures that stand. */
  end(): Failure[] {
    this.begin(undefined);
    this.keep(this.ledger.settleRest());
    return [...this.standing.values()];
  }

  private acceptOther(line: JobLine): void {
    const refusal = REFUSAL.exec(line.text)?.[1];
    if (refusal) this.refusal ??= new Failure(undefined, undefined, line, refusal);
    if (HEADING.test(line.text)) this.latest = undefined;
    if (this.task && line.text.startsWith('FAILED - RETRYING: ')) this.task.isRetrying = true;
    this.latest?.addOutput(line);
  }

  private begin(task: TaskRun | undefined): void {
    for (const [host, failure] of this.failing) this.ledger.add(host, [failure]);
    this.failing.clear();
    [this.task, this.latest] = [task, undefined];
  }

  private fail(host: string, line: JobLine): void {
    const arrow = /[!)] =>(?: |$)/.exec(line.text);
    const result = arrow ? line.text.slice(arrow.index + arrow[0].length) : '';
    const task = this.taskOfResult();
    this.latest = new Failure(task, host, line, result);
    if (!this.failing.has(host)) this.failing.set(host, this.latest);
    task?.noteResult(host, line);
    if (task) task.hasFailed = true;
  }

  private pass(host: string, line: JobLine): void {
    this.taskOfResult()?.noteResult(host, line);
    this.ledger.noteProgress(host);
    this.standing.delete(keyOf(host, this.task));
  }

  /** A heading may lack the host's name that its results have. */
  private taskOfResult(): TaskRun | undefined {
    return this.task ?? this.transcript.runs.at(-1);
  }

  private ignoreLatest(): void {
    const host = this.latest?.host ?? '';
    this.failing.delete(host);
    this.ledger.noteProgress(host);
  }

  private keep(failures: readonly Failure[]): void {
    for (const failure of failures) this.standing.set(keyOf(failure.host, failure.task), failure);
  }
}

function keyOf(host: string | undefined, task: TaskRun | undefined): string {
  return `${host} ${task?.name}`;
}
