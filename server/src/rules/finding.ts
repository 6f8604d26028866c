import type { RequestEpisode } from '../analysis/request-episodes';
import type { Run } from '../analysis/run';
import type { TraceCluster } from '../analysis/trace-clusters';
import type { Incident } from '../analysis/webhook-incidents';
import type { Subject } from '../facts/subject';
import type { Change, Severity } from '../protocol';
import type { Place } from '../store/table';
import type { Fault } from './faults';
import type { Rule } from './rule';

/** One thing that happened, however many records it wrote. */
export interface PlacedLastWords {
  readonly place: Place;
  readonly text: string;
  /** Otherwise it is merely the last line. */
  readonly isComplaint: boolean;
}

export interface Finding {
  readonly rule: Rule;
  readonly severity: Severity;
  /** The fault and its subject, without what changes between runs. Episodes of one fault share it. */
  readonly key: string;
  readonly subjects: readonly Subject[];
  /** Whether it still goes on when the log ends, or null if the log cannot tell. */
  readonly ongoing: boolean | null;
  /** The id of the finding that it follows from. */
  readonly causedBy: number | undefined;
  /** Set while there is a comparison with good runs. */
  readonly change?: Change | undefined;
  /** The end of a failed container's own log. */
  readonly lastOutput?: PlacedLastWords | undefined;
  /** The log that would say why, where the bundle lacks it. */
  readonly missingLog?: MissingLog | undefined;
  readonly run: Run | undefined;
  /** Its first record. The place's ordinal is the finding's id. */
  readonly place: Place;
  readonly endColumn: number;
  readonly startMs: number;
  readonly endMs: number;
  /** Since when a status has said so, of it or of one of its effects. */
  readonly oldestMs?: number | undefined;
  readonly records: number;
  readonly errorRecords: number;
  /** Orders findings of one severity: the heavier first. */
  readonly weight: number;
  readonly basis: Basis;
}

export interface MissingLog {
  readonly name: string;
  readonly command: string | undefined;
}

/** What a finding rests on, which is all that is needed to put it into words. */
export type Basis =
  | { readonly kind: 'symptoms'; readonly group: Fault }
  | IncidentBasis
  | RequestsBasis
  | { readonly kind: 'traces'; readonly cluster: TraceCluster; readonly isExcerpt: boolean }
  | { readonly kind: 'restart'; readonly previous: Run }
  | { readonly kind: 'leftovers'; readonly count: number };

export interface IncidentBasis {
  readonly kind: 'incident';
  readonly group: Fault;
  readonly incident: Incident;
  /** The same API server's last failed call to this webhook. */
  readonly lastFailure: Place | undefined;
  /** The run that logged its last record, and whether that is the log's last. */
  readonly lastRun: Run;
  readonly isLastRun: boolean;
  /** A filtered log cannot show what did not happen. */
  readonly isExcerpt: boolean;
}

export interface RequestsBasis {
  readonly kind: 'requests';
  readonly episode: RequestEpisode;
  /** The first that it coincides with. */
  readonly stall: TraceCluster | undefined;
  readonly isExcerpt: boolean;
}

export interface Description {
  /** Short, for outlines and lists. */
  readonly title: string;
  /** Makes sense alone, as in the Problems panel. */
  readonly message: string;
  /** One line, for a list of things that need no attention. */
  readonly brief?: string;
  /** What to do about this finding in particular, where the rule's advice is too general. */
  readonly advice?: Advice | undefined;
  readonly related: readonly Related[];
}

export interface Advice {
  readonly text: string;
  /** Built only from names that are safe in a shell. */
  readonly command: string;
}

export interface Related {
  readonly place: Place;
  readonly note: string;
}

export const SEVERITY_RANK: Record<Severity, number> = { error: 2, warning: 1, info: 0 };

/** A process's death outweighs any number of records. */
export const DEATH_WEIGHT = 1e12;
/** How much of a record is marked where no fact gives the end of its line. */
export const STAMP_LENGTH = 'I0102 15:04:05.000'.length;

/** What names no object happened to the component that logged it. */
export function componentOf({ component }: Run): Subject[] {
  return component ? [{ kind: 'Component', namespace: undefined, name: component }] : [];
}

export function ordinalsOf({ basis }: Finding): readonly number[] {
  if (basis.kind === 'traces') return basis.cluster.traces.map(({ place }) => place.ordinal);
  if (basis.kind === 'requests') return basis.episode.ordinals;
  return 'group' in basis ? basis.group.ordinals : [];
}

export function countBySeverity(findings: readonly Pick<Finding, 'severity'>[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}
