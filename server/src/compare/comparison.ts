// How a run differs from the runs that worked. It is plain data.
import type { Basis, PhaseKind, Severity } from '../protocol';
import type { Place } from '../store/table';
import type { TemplateCount } from './templates';

export type PhaseChange = 'slower' | 'faster' | 'same' | 'added' | 'missing' | 'unknown';

export interface ComparedPhase {
  readonly kind: PhaseKind;
  readonly name: string;
  readonly change: PhaseChange;
  /** What measured both lengths: the best that this run and the good ones share. */
  readonly basis: Basis;
  /** In this run. `start.ordinal` is the id of the model's phase. */
  readonly own: OwnPhase | undefined;
  /** In the good runs. */
  readonly usual: UsualLength | undefined;
}

export interface OwnPhase {
  readonly start: Place;
  /** From the comparison's `originMs`. */
  readonly offsetMs: number;
  readonly durationMs: number;
  /** It lasted at least this long. */
  readonly isOpen: boolean;
}

export interface UsualLength {
  /** The medians. The offset is from the start of each run's first phase. */
  readonly offsetMs: number;
  readonly durationMs: number;
  readonly minMs: number;
  readonly maxMs: number;
  /** No good run shows its end. */
  readonly isOpen: boolean;
}

export interface GoneFinding {
  readonly key: string;
  readonly title: string;
  readonly severity: Severity;
}

export interface NewMessage extends TemplateCount {
  /** It is an info record, part of a known finding, or what a process said as it started or stopped. */
  readonly isMinor: boolean;
}

export interface Comparison {
  /** How many good runs there are. */
  readonly runs: number;
  /** When this run's first phase began, on the log's clock. */
  readonly originMs: number;
  /** This run's in their order, then those that it lacks in their usual order. */
  readonly phases: readonly ComparedPhase[];
  readonly gone: readonly GoneFinding[];
  /** Otherwise a known problem may have new victims: a baseline of version 1 does not name them. */
  readonly knowsAllVictims: boolean;
  /** Those that matter most first. */
  readonly newMessages: readonly NewMessage[];
  /** This run's records whose messages were too many to compare. */
  readonly omittedRecords: number;
  /** Otherwise the good runs had too many, and a new message may not be new. */
  readonly knowsAllMessages: boolean;
  /** The components whose log no good run has. */
  readonly newComponents: readonly string[];
  /** It ends before installs that the good runs have. */
  readonly isCutShort: boolean;
  readonly seemsOtherJob: boolean;
}
