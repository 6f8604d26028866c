import type { Run } from '../analysis/run';
import type { Entity } from '../cluster/entity';
import type { Subject } from '../facts/subject';
import type { Change, Severity } from '../protocol';
import type { Fault, Witness } from '../rules/fault';
import type { Rule } from '../rules/rule';
import type { Place } from '../store/table';
import type { Assessment } from './assessment';

/** The faults of one rule and subject, shown as one, however many victims and records they have. */
export interface Finding {
  /** The ordinal of its first record, so that it lasts while a log grows. Negative if another finding has that. */
  readonly id: number;
  readonly rule: Rule;
  /** The rule and its subject, without what changes between runs. Episodes share it. */
  readonly key: string;
  /** A cause is as severe as its worst effect. */
  readonly severity: Severity;
  /** Whether it still goes on at the end, or null if the input cannot tell. */
  readonly ongoing: boolean | null;
  /** The id of the finding that it follows from. */
  readonly causedBy: number | undefined;
  /** Set while there is a comparison with good runs: the worst of its faults'. */
  readonly change?: Change | undefined;
  /** One for each victim. */
  readonly faults: readonly Fault[];
  /** Of each of those. */
  readonly assessments: readonly Assessment[];
  /** The worst of them, whose words it has. */
  readonly lead: Assessment;
  /** The most specific of the lead's witnesses, or of all if they are as bad. */
  readonly witness: Witness;
  /** What is at fault and what suffers, as records and objects name them. */
  readonly subjects: readonly Subject[];
  readonly run: Run | undefined;
  readonly place: Place;
  readonly endColumn: number;
  readonly startMs: number;
  readonly endMs: number;
  readonly records: number;
  readonly errorRecords: number;
  /** How many findings it stands for, where a list has no room for them. */
  readonly leftOver?: number | undefined;
}

export function witnessesOf({ faults }: Pick<Finding, 'faults'>): Witness[] {
  return faults.flatMap(({ witnesses }) => witnesses);
}

export function victimsOf({ faults }: Finding): Entity[] {
  return faults.map(({ entity }) => entity);
}

export function ordinalsOf(finding: Finding): readonly number[] {
  const [only, another] = witnessesOf(finding);
  return only && !another ? only.ordinals : witnessesOf(finding).flatMap(({ ordinals }) => ordinals);
}

export function isProblem({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity !== 'info';
}

/** A problem that the good runs do not have, or not as badly. */
export function isNews(finding: Finding): boolean {
  return isProblem(finding) && (finding.change === 'new' || finding.change === 'worse');
}

export function countBySeverity(findings: readonly Pick<Finding, 'severity'>[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}
