import type { Component } from '../parse/marker';
import type { Place } from '../scan/entry';
import { SECOND_MS } from '../words/time';

export type RunEnding =
  | 'shutdown'
  | 'failed-start'
  | 'died'
  /** The same component starts again, and nothing says that this run stopped. */
  | 'abrupt'
  /** The log ends, or turns to another process, while this one is running. */
  | 'open';

/** One process's lifetime, as far as the log shows it. */
export interface Run {
  readonly first: Place;
  /** The pod or process that a wrapper or a section line names, or ''. */
  readonly stream: string;
  readonly pid: number;
  component: Component | undefined;
  version: string | undefined;
  /** From the `--v` flag, where the flags were logged. */
  verbosity: number | undefined;
  startMs: number;
  endMs: number;
  lastOrdinal: number;
  lastLine: number;
  /** The log holds the start-up, or the end of it. */
  hasStartup: boolean;
  readyMs: number | undefined;
  shutdown: Place | undefined;
  /** Its first sign of death. */
  exit: Place | undefined;
  traceCount: number;
  /** The next start of the same component. */
  successor: Place | undefined;
}

/** Other goroutines may log after a fatal record, but not for long. */
const DYING_MS = 10 * SECOND_MS;

export function hasExited(run: Run): boolean {
  return run.exit !== undefined && !(run.endMs - run.exit.timeMs > DYING_MS);
}

export function isStillStarting(run: Run): boolean {
  return run.hasStartup && run.readyMs === undefined;
}

export function endingOf(run: Run): RunEnding {
  if (hasExited(run)) return isStillStarting(run) ? 'failed-start' : 'died';
  if (run.shutdown) return 'shutdown';
  return run.successor ? 'abrupt' : 'open';
}

const FIRST_MINOR_WITHOUT_TRACES = 31;

/** From 1.31 traces need `-v=2`, so having none does not mean that nothing was slow. */
export function hasTracesOff({ component, version, verbosity = 0, traceCount }: Run): boolean {
  const minor = Number(/^v1\.(\d+)/.exec(version ?? '')?.[1]);
  return (
    component === 'kube-apiserver' && minor >= FIRST_MINOR_WITHOUT_TRACES && verbosity < 2 && traceCount === 0
  );
}
