export type Severity = 'error' | 'warning' | 'info';
export type RuleSetting = Severity | 'off';
export type PhaseKind = 'startup' | 'bootstrap' | 'install' | 'activity' | 'shutdown';

/** What measured an install. */
export type Basis = 'task' | 'pods' | 'log';
/** What an install waited for. */
export type PartKind = 'scheduling' | 'volume' | 'image' | 'init' | 'readiness' | 'job' | 'other';
/** `failing`: an error goes on, or the job stopped. `incomplete`: evidence was lost. `problems`: nothing is known to be broken now. */
export type VerdictState = 'failing' | 'incomplete' | 'problems' | 'clean';

/** How a finding stands to the runs that worked. */
export type Change = 'new' | 'worse' | 'known';

/** Counted from zero, with UTF-16 columns. */
export interface Spot {
  readonly line: number;
  readonly character: number;
  /** Of its file, in a bundle. */
  readonly path?: string;
  /** In a bundle, how a report cites it: by a short path or the log's writer, and the line. */
  readonly citation?: string | undefined;
}
