import type { Change, Severity, Spot, VerdictState } from './basics';

export interface Citation extends Spot {
  /** `line 12`, or in a bundle a short path or the log's writer, and the line. */
  readonly text: string;
}

export interface AnswerFinding {
  /** `F1`: its place among the findings. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly change: Change | undefined;
  /** How many causes it stands under. */
  readonly depth: number;
  readonly title: string;
  /** The words that say why, unless the title has them. */
  readonly reason: string | undefined;
  /** A sentence on what the records show together. */
  readonly insight: string | undefined;
  /** `since 06:28:53` if it goes on, `at 15:44:41` if it was brief, or else `until 15:52:10`. */
  readonly when: string | undefined;
  readonly citation: Citation;
  /** What it stands for besides itself: `3 more like it`, `2 effects`. */
  readonly more: string | undefined;
  /** Only in an answer that leaves nothing out. `place` has the whole path. */
  readonly detail?: { readonly message: string; readonly place: string; readonly next: NextStep | undefined };
}

export interface NextStep {
  readonly text: string;
  readonly command: string | undefined;
}

/** What every surface opens with, in this order. Lists of strings hold whole sentences. */
export interface ShortAnswer {
  readonly state: VerdictState;
  readonly headline: string;
  /** Evidence that was lost, which qualifies even the headline. */
  readonly damage: readonly string[];
  /** The problem to read first, and what follows from it. It is the cause only while the state is `failing`. */
  readonly chain: readonly AnswerFinding[];
  /** For the chain's first finding. */
  readonly next: NextStep | undefined;
  readonly others: readonly AnswerFinding[];
  readonly comparison: readonly string[];
  /** The first of those that no good run has, and that no listed finding stands for. */
  readonly newMessages: readonly {
    readonly text: string;
    readonly count: number;
    readonly citation: Citation;
  }[];
  readonly time: readonly string[];
  /** What was read, and what was not there to read. */
  readonly read: readonly string[];
  /** The configuration, and what else qualifies the answer. */
  readonly notes: readonly string[];
  /** `2 warnings and 10 lesser findings` */
  readonly leftOut: string | undefined;
}
