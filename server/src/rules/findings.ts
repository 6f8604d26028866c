// Everything that was collected, as one list of findings.
import { BUDGET } from '../analysis/budget';
import { endingOf, type Run } from '../analysis/run';
import { isStall, type TraceCluster } from '../analysis/trace-clusters';
import { formatDuration, formatTimeOfDay } from '../words/time';
import { abruptEnd } from './catalogue/abrupt-end';
import { describeCluster } from './describe-cluster';
import { describeGroup } from './describe-group';
import { describeIncident } from './describe-incident';
import { DEATH_WEIGHT, worstFirst, type Finding } from './finding';
import type { RecordGroups } from './record-groups';

export interface Collected {
  readonly groups: RecordGroups;
  readonly clusters: readonly TraceCluster[];
  /** Clusters that fell to their own budget. */
  readonly omittedClusters: number;
  readonly omittedStalls: number;
  readonly traceCount: number;
  readonly runs: readonly Run[];
  readonly lastRecordOrdinal: number;
  readonly isExcerpt: boolean;
}

/** Worst first. Whatever is past the budget is gathered into one last finding. */
export function listFindings(collected: Collected): Finding[] {
  const { groups, clusters, runs, isExcerpt, lastRecordOrdinal } = collected;
  const { leftovers } = groups;
  groups.trim();
  const all = [
    ...groups.groups.map((group) => {
      if (!group.incident) return describeGroup(group);
      const totals = groups.webhooks.totals.get(group.subject ?? '');
      const isLastRun = group.run.lastOrdinal >= lastRecordOrdinal;
      return describeIncident(group, group.incident, { totals, isExcerpt, isLastRun });
    }),
    ...clusters.map((cluster) => describeCluster(cluster, isExcerpt)),
    ...(isExcerpt ? [] : runs.flatMap(describeAbruptEnd)),
  ].sort(worstFirst);

  for (const finding of all.splice(BUDGET.findings)) leftovers.add(finding);
  const lastCluster = clusters.findLast(isStall) ?? clusters.at(-1);
  const { omittedClusters, omittedStalls } = collected;
  if (lastCluster && omittedClusters > 0) {
    const records = clusters.reduce((rest, { traces }) => rest - traces, collected.traceCount);
    const common = { ...lastCluster.first, errorRecords: 0 };
    leftovers.add({ ...common, severity: 'info', records }, omittedClusters - omittedStalls);
    if (omittedStalls > 0) leftovers.add({ ...common, severity: 'warning', records: 0 }, omittedStalls);
  }
  const rest = leftovers.asFinding();
  return rest ? [...all, rest] : all;
}

/** Only the API server dependably logs its shutdown. */
function describeAbruptEnd(run: Run): Finding[] {
  const { successor: place, endMs } = run;
  if (!place || run.component !== 'kube-apiserver' || endingOf(run) !== 'abrupt') return [];
  const gap = place.timeMs >= endMs ? `, ${formatDuration(place.timeMs - endMs)} earlier` : '';
  return [
    {
      rule: abruptEnd,
      severity: abruptEnd.severity,
      title: abruptEnd.title,
      message: `${abruptEnd.title}: kube-apiserver starts here, and its previous run logged no shutdown and no fatal error. That run's last record is at ${formatTimeOfDay(endMs)}${gap}.`,
      run,
      place,
      endColumn: place.column + 'I0102 15:04:05.000'.length,
      startMs: place.timeMs,
      endMs: place.timeMs,
      records: 0,
      errorRecords: 0,
      groupIds: [],
      related: [],
      weight: DEATH_WEIGHT,
    },
  ];
}
