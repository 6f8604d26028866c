import type { OverviewFinding, Query, Severity, Spot } from '../../../server/src/protocol';

/** One row of the tree. */
export interface TreeRow {
  /** Lets the editor keep a row folded or unfolded as the log grows. */
  readonly id?: string;
  readonly label: string;
  readonly description: string;
  readonly tooltip?: string;
  readonly icon?: string;
  /** Colours the icon. */
  readonly severity?: Severity;
  readonly children?: () => TreeRow[];
  readonly isUnfolded?: boolean;
  /** What a click reveals. */
  readonly item?: Spot | undefined;
  /** A line of another file, which a click opens. */
  readonly opens?: { readonly uri: string; readonly line: number };
  /** The row's records, as a view. */
  readonly query?: Query;
  /** What it is about, each with a story. */
  readonly subjects?: OverviewFinding['subjects'];
  /** What a click runs on the log, if there is nothing to reveal. */
  readonly command?: string;
  readonly ruleTurnedOff?: string;
  /** Its view holds its own logs. */
  readonly isEntity?: boolean;
  readonly isComparison?: boolean;
}
