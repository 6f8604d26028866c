import type { Gist } from '../parse/gist';
import type { Severity } from '../protocol';

/** One kind of finding. docs/rules.md is generated from these, and each sample runs as a test. */
export interface Rule {
  readonly id: string;
  readonly severity: Severity;
  /** A few words that open a finding's message. */
  readonly title: string;
  readonly meaning: string;
  readonly nextStep: string;
  /** A log that gives this finding. */
  readonly sample: string;

  /** Tested on a record's gist. Rules without one are applied by an analysis. */
  readonly pattern?: RegExp;
  /** How its messages begin, for rules that apply to info records too. */
  readonly infoOpenings?: readonly string[];
  /** What the records are about, such as a pod. Each subject is a finding of its own. */
  readonly subject?: (gist: Gist) => string | undefined;
  /** Noise: a warning gets no finding. An error record always has one. */
  readonly isRoutine?: boolean;
  /** Lowered to information when it stops soon after the process starts. */
  readonly isUsualAtStartup?: boolean;
  /** Lowered to information once the process is shutting down. */
  readonly isUsualAtShutdown?: boolean;
  /** Raised to a warning when it keeps happening. */
  readonly mattersIfRepeated?: boolean;
  /** An outage: five silent minutes end one finding and begin the next. */
  readonly comesInEpisodes?: boolean;
}

export function defineRule(rule: Rule): Rule {
  return Object.freeze(rule);
}
