import { AnsibleOutput } from './ansible-output';
import { Failure } from './failure';
import type { JobLine, TaskRun, Transcript } from './task-run';

const FAILED = /^(?:ERROR|MODULE FAILURE|UNREACHABLE!?)(?:: ?(.*))?$/;
/** Zuul prints an exit status only for an item that failed, and calls it `ok`. */
const FAILED_COMMAND_ITEM = /^ok: Item: (.*) Result: (\d+)$/;
const PASSED = /^(?:ok|changed)(?:$|:(?! \[))/;
const FAILED_ITEM = /^(?:ERROR$|(?:ERROR|ok): Item: )/;
const HIDDEN = 'Output suppressed because no_log was given';
/** Shells, make and Molecule follow a command's error with a line that only says that it failed. */
const SAYS_ONLY_THAT_IT_FAILED =
  /^(?:make(?:\[\d+\])?: (?:\*\*\* \[|Leaving)|\++ |CRITICAL Ansible return code|(?:ERROR|WARNING|INFO) +\S+ ➜ )/;

export interface HostResult {
  /** `hidden`: a `no_log` task prints the same whether it passed or failed. */
  readonly outcome: 'passed' | 'ignored' | 'failed' | 'hidden' | undefined;
  readonly failures: readonly Failure[];
}

/** What Zuul prints behind one host's name during one of its tasks: a command's output, and then the result. */
export class HostOutput {
  readonly nested: AnsibleOutput;
  private outcome: HostResult['outcome'];
  private failure: Failure | undefined;
  private latest: Failure | undefined;
  /** A message of several lines follows its status, with no indent. */
  private isInMessage = false;
  private hasFailedItem = false;
  private lastOutput = '';

  constructor(
    private readonly task: TaskRun | undefined,
    private readonly host: string,
    transcript: Transcript,
  ) {
    this.nested = new AnsibleOutput(transcript);
  }

  accept(line: JobLine): void {
    const { text } = line;
    const failure = this.host ? failureIn(text) : undefined;
    const hasPassed = this.host !== '' && failure === undefined && PASSED.test(text);
    this.isInMessage &&= failure === undefined && !hasPassed && !text.startsWith('TASK [');
    if (this.latest?.continueWith(this.isInMessage ? { ...line, text: text && ` ${text}` } : line)) return;
    // A command may print what looks like a result, so the last one counts.
    if (this.nested.accept(line)) this.resume();
    else if (text === 'ERROR: Ignoring Errors') this.conclude('ignored', line);
    else if (text === HIDDEN) this.conclude('hidden', line, new Failure(this.task, this.host, line, HIDDEN));
    else if (hasPassed && !this.hasFailedItem) this.conclude('passed', line);
    else if (failure !== undefined) this.fail(line, failure);
    if (text === '' || hasPassed || FAILED_ITEM.test(text)) return;
    if (!this.lastOutput || !SAYS_ONLY_THAT_IT_FAILED.test(text)) this.lastOutput = text;
  }

  /** The innermost task that was running when the job was stopped. */
  interrupt(): TaskRun | undefined {
    if (this.outcome && this.outcome !== 'failed') return undefined;
    // It has no result, so an `ERROR` so far was the command's own.
    this.resume();
    return this.nested.task ?? this.task;
  }

  /** A task that only wraps a playbook is known by the playbook's failures. */
  end(): HostResult {
    const { outcome, failure, task } = this;
    if (task && (outcome === 'failed' || outcome === 'ignored')) task.hasFailed = true;
    if (outcome === 'passed' || outcome === 'ignored') return { outcome, failures: [] };
    const nested = this.nested.end();
    return { outcome, failures: nested.length > 0 || !failure ? nested : [this.nested.refusal ?? failure] };
  }

  private resume(): void {
    if (this.task && this.host && this.nested.task) this.task.wrapsPlaybook = true;
    if (!this.hasFailedItem) [this.failure, this.outcome] = [undefined, undefined];
  }

  private conclude(outcome: HostResult['outcome'], line: JobLine, failure?: Failure): void {
    [this.outcome, this.failure] = [outcome, failure];
    this.task?.noteResult(this.host, line);
  }

  private fail(line: JobLine, message: string): void {
    this.latest = new Failure(this.task, this.host, line, message, this.lastOutput);
    this.conclude('failed', line, this.hasFailedItem ? this.failure : this.latest);
    this.hasFailedItem ||= !!this.task?.heading.text.startsWith('LOOP') && FAILED_ITEM.test(line.text);
    this.isInMessage = message === '' && line.text.endsWith(':');
  }
}

/** The message, perhaps empty, of a line that says that the task failed. */
function failureIn(text: string): string | undefined {
  const item = FAILED_COMMAND_ITEM.exec(text);
  if (item) return `item ${item[1]} exited with ${item[2]}`;
  const failed = FAILED.exec(text);
  return failed ? (failed[1] ?? '') : undefined;
}
