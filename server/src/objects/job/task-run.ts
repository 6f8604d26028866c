import type { Place } from '../place';

/** A line of the job's output, without its time, its host and its colours. */
export interface JobLine {
  readonly text: string;
  readonly timeMs: number;
  readonly place: Place;
}

/** One execution of a task, as far as the console has shown it. */
export class TaskRun {
  /** Of the first result. A task that was skipped, or is still running, has none. */
  host: string | undefined;
  endMs = NaN;
  hasFailed = false;
  /** It runs a playbook, whose tasks are the ones to speak of. */
  wrapsPlaybook = false;
  isRetrying = false;

  constructor(
    readonly name: string,
    readonly heading: JobLine,
  ) {}

  noteResult(host: string, { timeMs }: JobLine): void {
    this.host ??= host;
    this.endMs = timeMs;
  }
}

/** What the readers of the console's layers gather together. */
export class Transcript {
  readonly runs: TaskRun[] = [];

  begin(name: string, heading: JobLine): TaskRun {
    const run = new TaskRun(name, heading);
    this.runs.push(run);
    return run;
  }
}
