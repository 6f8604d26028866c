import type { Basis, Severity, Spot } from './basics';

export type RunState = 'failing' | 'problems' | 'clean' | 'incomplete';

export interface HistoryRun {
  readonly name: string;
  /** Its place among the paths that were given. */
  readonly input: number;
  /** Its files are not at hand. */
  readonly isSavedReport: boolean;
  /** As the report has it, on the run's own clock. */
  readonly start: string | null;
  readonly state: RunState;
  /** The key of what made it fail. */
  readonly cause: string | null;
  readonly stalls: number;
  readonly stalledMs: number;
  readonly seemsOtherJob: boolean;
}

/** `new` is in every run since the first that has it, and `gone` in none since the last. */
export type Pattern = 'always' | 'new' | 'gone' | 'once' | 'intermittent';

export interface HistoryFinding {
  readonly key: string;
  /** From the latest run that has it. */
  readonly title: string;
  /** The worst that it had. */
  readonly severity: Severity;
  readonly pattern: Pattern;
  /** `comes and goes`, `since run-07`. */
  readonly note: string;
  /** In every run that has it, it follows from another finding. */
  readonly isEffect: boolean;
  readonly sightings: readonly Sighting[];
  /** The runs that ended before it could happen. */
  readonly notReached: readonly number[];
}

export interface Sighting {
  readonly run: number;
  readonly title: string;
  readonly severity: Severity;
  readonly isCause: boolean;
  readonly spot: Spot;
}

export interface HistoryInstall {
  readonly name: string;
  /** One for each run that has it. */
  readonly lengths: readonly InstallLength[];
  /** Null if no run shows its end. */
  readonly medianMs: number | null;
  /** `median 5 min 26 s` */
  readonly usual: string;
  /** Set if it is getting slower: `from 7.4 s to 43.2 s`. */
  readonly worsening: string | undefined;
}

export interface InstallLength {
  readonly run: number;
  readonly durationMs: number;
  /** The run ends inside it. */
  readonly isOpen: boolean;
  readonly hasFailed: boolean;
  readonly basis: Basis;
  /** `durationMs` and `basis` in words. */
  readonly length: string;
  readonly measuredBy: string;
  readonly spot: Spot;
}

/** Many runs of a job. Runs are in the order of time, and are referred to by their index. */
export interface History {
  /** The answer first. */
  readonly summary: readonly string[];
  /** What was left out, and which runs do not belong. */
  readonly notices: readonly string[];
  readonly runs: readonly HistoryRun[];
  /** Causes of red runs first, the most frequent of them first. */
  readonly findings: readonly HistoryFinding[];
  /** Those that are getting slower first, and then the longest. */
  readonly installs: readonly HistoryInstall[];
  readonly areStallsWorsening: boolean;
}

/** From the history page to the extension. */
export type MessageFromHistory =
  | { readonly type: 'ready' }
  | { readonly type: 'open'; readonly run: number; readonly spot: Spot | undefined };
