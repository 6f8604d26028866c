import type { Run } from '../analysis/run';
import type { Totals } from '../analysis/totals';
import type { TimedPhase } from '../cluster/installs/timed-phase';
import type { Finding } from '../diagnosis/finding';
import type { Templates } from './templates';

/** What a comparison needs of one run of a job, good or not. */
export interface ComparableRun {
  /** Before any setting or ignore, which apply when a baseline is used. */
  readonly findings: readonly Finding[];
  readonly timedPhases: readonly TimedPhase[];
  readonly runs: readonly Run[];
  readonly totals: Totals;
  readonly templates: Templates | undefined;
  /** Whether a rule knows the record as routine. */
  readonly isNoise: (ordinal: number) => boolean;
}
