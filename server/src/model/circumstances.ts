import { max } from 'd3-array';
import { findSubjectSuccesses } from '../analysis/aftermath';
import { findCluster } from '../analysis/cluster';
import type { ProgramOutput } from '../analysis/output/program-output';
import type { Run } from '../analysis/run';
import { sumTotals } from '../analysis/totals';
import { objectStates } from '../facts/object-states';
import { successes } from '../facts/successes';
import type { Circumstances } from '../rules/circumstances';
import type { Store } from '../store/store';

type Extent = Pick<Circumstances, 'logs' | 'isBundle' | 'isExcerpt'>;

export function circumstancesOf(
  store: Store,
  extent: Extent,
  unrelated: Circumstances['logs'],
  runs: readonly Run[],
  outputs: readonly ProgramOutput[],
): Circumstances {
  const { count, endMs, lastOrdinal } = sumTotals(
    extent.logs.filter((log) => !unrelated.includes(log)).map(({ totals }) => totals),
  );
  const worked = [...store.tableOf(successes)];
  return {
    ...extent,
    // Objects alone have no records with a header.
    endMs: count > 0 ? endMs : (max(runs, (run) => run.endMs) ?? NaN),
    lastOrdinal,
    cluster: findCluster(store.tableOf(objectStates)),
    subjectSuccesses: findSubjectSuccesses(worked),
    logsPodStarts: worked.some(({ fact }) => fact.kind === 'pod started'),
    lastWords: outputs.map(({ lastError, lastLine }) => {
      const { ordinal, text } = lastError ?? lastLine;
      return { text, isComplaint: !!lastError, place: store.records.placeAt(ordinal) };
    }),
  };
}
