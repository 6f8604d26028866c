import type { Run } from '../analysis/run';
import type { Severity } from '../protocol';
import type { Place } from '../scan/entry';
import type { Rule } from './rule';

export interface Related {
  readonly place: Place;
  readonly note: string;
}

/** One thing that happened, however many records it wrote. */
export interface Finding {
  readonly rule: Rule;
  readonly severity: Severity;
  /** Short, for outlines and lists. */
  readonly title: string;
  /** Makes sense alone, as in the Problems panel. */
  readonly message: string;
  /** What to do about this finding in particular, where the rule's advice is too general. */
  readonly advice?: Advice;
  readonly run: Run | undefined;
  /** Its first record. The place's ordinal is the finding's id. */
  readonly place: Place;
  readonly endColumn: number;
  readonly startMs: number;
  readonly endMs: number;
  readonly records: number;
  readonly errorRecords: number;
  /** The groups under which the index files its records. */
  readonly groupIds: readonly number[];
  readonly related: readonly Related[];
  /** Orders findings of one severity: the heavier first. */
  readonly weight: number;
}

export interface Advice {
  readonly text: string;
  /** Built only from names that are safe in a shell. */
  readonly command: string;
}

export const SEVERITY_RANK: Record<Severity, number> = { error: 2, warning: 1, info: 0 };

/** The weight of a process's death, which outweighs any number of records. */
export const DEATH_WEIGHT = 1e12;

export function worstFirst(a: Finding, b: Finding): number {
  return (
    SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
    b.weight - a.weight ||
    a.place.ordinal - b.place.ordinal
  );
}
