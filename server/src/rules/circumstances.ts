import type { Cluster } from '../analysis/cluster';
import type { PlacedLastWords } from './finding';
import type { BundledLog } from '../analysis/logs';
import type { Place } from '../store/table';

/** What a finding is judged against: the other logs, and the cluster's objects. */
export interface Circumstances {
  readonly endMs: number;
  /** Of the last record with a header. */
  readonly lastOrdinal: number;
  /** A filtered log cannot show what did not happen. */
  readonly isExcerpt: boolean;
  readonly isBundle: boolean;
  readonly logs: readonly BundledLog[];
  readonly cluster: Cluster;
  /** Each subject's last success of each kind in any log, by `successKey`. */
  readonly subjectSuccesses: ReadonlyMap<string, Place>;
  /** A kubelet says when a pod has started, so one that it does not name has not. */
  readonly logsPodStarts: boolean;
  /** In file order. */
  readonly lastWords: readonly PlacedLastWords[];
}
