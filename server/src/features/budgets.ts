// How much of a model is shown. The model itself leaves nothing out, so every count is of the whole log.
import { sum } from 'd3-array';
import type { BundledLog } from '../analysis/logs';
import { hasExited, type Run } from '../analysis/run';
import type { TraceCluster, TraceRow } from '../analysis/trace-clusters';
import type { TimedPhase } from '../cluster/installs/timed-phase';
import { withSeverities } from '../diagnosis/diagnosis';
import type { Finding } from '../diagnosis/finding';
import { leftoversOf } from '../diagnosis/findings';
import { describeFinding } from '../diagnosis/words/describe';
import type { Description } from '../diagnosis/words/phrasing';
import { traces } from '../facts/traces';
import { stallsOf, type LogModel } from '../model/log-model';
import { memoise } from '../store/memoise';
import { timedPhasesOf } from '../model/timed-phases';
import { phrasingOf } from './phrasing';

export interface DescribedFinding extends Description {
  readonly finding: Finding;
}

export const BUDGET = {
  findings: 2000,
  phases: 5000,
  runs: 2000,
  stalls: 2000,
  traces: 2000,
  webhooks: 1000,
};

/** The items that matter most, the earlier of equals, in their order. */
export function mostImportant<Item>(
  items: readonly Item[],
  budget: number,
  importanceOf: (item: Item) => number,
): readonly Item[] {
  if (items.length <= budget) return items;
  const scores = Float64Array.from(items, importanceOf);
  const lowestKept = scores.toSorted()[items.length - budget] ?? 0;
  let tiesKept = budget - scores.filter((score) => score > lowestKept).length;
  return items.filter((_, index) => {
    const score = scores[index] ?? 0;
    return score > lowestKept || (score === lowestKept && tiesKept-- > 0);
  });
}

export function described(model: LogModel, finding: Finding): DescribedFinding {
  return { finding, ...describeFinding(finding, phrasingOf(model)) };
}

/** The worst findings, and a last one that stands for the rest. */
export function worstFindings(model: LogModel, budget: number): DescribedFinding[] {
  const { findings, policy } = model;
  const leftovers = withSeverities(leftoversOf(findings.slice(budget)), policy.rules);
  return [...findings.slice(0, budget), ...leftovers].map((finding) => described(model, finding));
}

export const listedFindings = memoise((model: LogModel) => worstFindings(model, BUDGET.findings));

/** Without the files of objects, and without what stands before a file's first section. */
export const listedLogs = memoise(({ logs }: LogModel): readonly BundledLog[] =>
  logs.filter(
    ({ isLog, file, format, provenance: { pod, container, unit } }, index) =>
      isLog &&
      (format !== 'text' || (pod ?? container ?? unit) !== undefined || logs[index + 1]?.file !== file),
  ),
);

export const listedPhases = memoise((model: LogModel): readonly TimedPhase[] =>
  mostImportant(timedPhasesOf(model), BUDGET.phases, ({ kind, durationMs }) =>
    kind === 'activity' ? durationMs / 100 : durationMs,
  ),
);

export const listedRuns = memoise(({ runs }: LogModel): readonly Run[] =>
  mostImportant(runs, BUDGET.runs, (run) =>
    hasExited(run) ? Infinity : run.lastOrdinal - run.first.ordinal,
  ),
);

export const listedStalls = memoise((model: LogModel): readonly TraceCluster[] =>
  mostImportant(stallsOf(model), BUDGET.stalls, ({ startMs, endMs }) => endMs - startMs),
);

/** The slowest first. */
export const slowestTraces = memoise((model: LogModel): TraceRow[] =>
  mostImportant([...model.tableOf(traces)], BUDGET.traces, ({ fact }) => fact.totalMs).toSorted(
    (a, b) => b.fact.totalMs - a.fact.totalMs,
  ),
);

/** What the lists leave out. */
export function omittedFrom(
  model: LogModel,
): Record<'findings' | 'phases' | 'runs' | 'stalls' | 'evidence' | 'webhookCalls' | 'traces', number> {
  const past = ({ length }: { readonly length: number }, budget: number): number =>
    Math.max(0, length - budget);
  return {
    findings: past(model.findings, BUDGET.findings),
    phases: past(timedPhasesOf(model), BUDGET.phases),
    runs: past(model.runs, BUDGET.runs),
    stalls: past(stallsOf(model), BUDGET.stalls),
    evidence: model.omittedEvidence,
    webhookCalls: sum(
      model.webhooks.slice(BUDGET.webhooks),
      (all) => all.failedOpen + all.failedClosed + all.denied,
    ),
    traces: past(model.tableOf(traces), BUDGET.traces),
  };
}
