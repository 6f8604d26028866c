// What the tree holds.
import type { Overview, OverviewItem, OverviewPhase } from '../../../server/src/protocol';
import { momentIn } from '../overview/clock-time';
import { groupFindings, type NestedFinding } from '../overview/finding-groups';
import { lookOf } from '../overview/verdict';
import { clusterRow } from './cluster-rows';
import { comparisonRows } from './comparison-rows';
import { causeRow, chainRows, findingRow } from './finding-rows';
import { logsRow } from './log-rows';
import { setupRows } from './setup-rows';
import type { TreeRow } from './tree-row';

/** Longer lists of findings start folded, so that the phases stay in sight. */
const MAX_UNFOLDED_FINDINGS = 12;
const MAX_UNFOLDED_RUNS = 3;
const OPEN_AS_BUNDLE: TreeRow = {
  label: 'Open as Bundle',
  description: 'to read any Pods and Events in it too',
  icon: 'warning',
  command: 'kubeKlog.openBundle',
};

export function treeRows(
  logName: string,
  overview: Overview | string,
  rulesOff: readonly string[] = [],
): TreeRow[] {
  if (typeof overview === 'string') return [noticeRow(overview)];
  const { phases, omitted } = overview;
  const { first, problems, information } = groupFindings(overview);
  return [
    verdictRow(logName, overview, first ? chainRows(first, overview) : []),
    ...warningsOf(overview).map(noticeRow),
    ...(overview.isBetterAsBundle ? [OPEN_AS_BUNDLE] : []),
    ...comparisonRows(overview),
    ...setupRows(overview, rulesOff),
    ...groupRows(
      first ? 'Other problems' : 'Problems',
      problems,
      overview,
      problems.length <= MAX_UNFOLDED_FINDINGS,
    ),
    ...(overview.cluster ? [clusterRow(overview.cluster)] : []),
    ...groupRows('Information', information, overview, false),
    ...(overview.logs.length > 0 ? [{ ...logsRow(overview.logs), isUnfolded: !overview.cluster }] : []),
    {
      id: 'Phases',
      label: 'Phases',
      description: `${phases.length}${omitted.phases > 0 ? `; ${omitted.phases} shorter ones are left out` : ''}`,
      isUnfolded: !overview.isBundle,
      children: () => runRows(overview),
    },
  ];
}

function verdictRow(logName: string, overview: Overview, findings: TreeRow[]): TreeRow {
  const { word, icon, severity } = lookOf(overview);
  return {
    id: word,
    label: word,
    description: logName,
    tooltip: overview.answer.headline,
    icon,
    severity,
    isUnfolded: true,
    children: findings.length > 0 ? () => findings : undefined,
  };
}

/** An incomplete answer has the first loss in its headline. */
function warningsOf({ answer: { state, headline, damage }, fileNotice }: Overview): string[] {
  const loss = state === 'incomplete' && headline.slice(headline.indexOf(':') + 1).trim();
  return [loss, ...damage, fileNotice].flatMap((sentence) => sentence || []);
}

function noticeRow(sentence: string): TreeRow {
  return { label: sentence, description: '', tooltip: sentence, icon: 'warning' };
}

function groupRows(
  label: string,
  members: readonly NestedFinding[],
  overview: Overview,
  isUnfolded: boolean,
): TreeRow[] {
  const children = (): TreeRow[] => members.map((member) => causeRow(member, overview));
  return members.length > 0
    ? [{ id: label, label, description: String(members.length), isUnfolded, children }]
    : [];
}

function runRows(overview: Overview): TreeRow[] {
  const { runs, phases } = overview;
  const phaseRows = (some: readonly OverviewPhase[]): TreeRow[] =>
    some.map((phase) => phaseRow(phase, overview));
  if (runs.length < 2) return phaseRows(phases);
  const ofRuns = runs.map((run) => ({
    ...itemRow(run, run.detail),
    id: `run ${run.id}`,
    icon: 'server-process',
    isUnfolded: runs.length <= MAX_UNFOLDED_RUNS,
    children: () => phaseRows(phases.filter(({ runId }) => runId === run.id)),
  }));
  return [...phaseRows(phases.filter(({ runId }) => runId === undefined)), ...ofRuns];
}

function phaseRow(phase: OverviewPhase, overview: Overview): TreeRow {
  const problems = overview.findings.filter(
    ({ phaseId, severity }) => phaseId === phase.id && severity !== 'info',
  );
  const worst = problems.find(({ severity }) => severity === 'error') ?? problems[0];
  const parts = phase.partTotals.map(({ label }): TreeRow => ({ label, description: '', icon: 'watch' }));
  return {
    ...itemRow(phase, `${phase.detail} · ${momentIn(overview, phase.startMs)}`),
    id: `phase ${phase.id}`,
    icon: phase.kind === 'install' ? 'package' : 'pulse',
    severity: phase.hasFailed ? 'error' : worst?.severity,
    tooltip: [`${phase.label}: ${phase.length}`, phase.explanation].join('\n').trim(),
    query: { phase: phase.id },
    children:
      parts.length + problems.length > 0
        ? () => [...parts, ...problems.map((finding) => findingRow(finding, overview))]
        : undefined,
  };
}

function itemRow(item: OverviewItem, description: string): TreeRow {
  return { item, label: item.label, description, tooltip: `${item.label}: ${description}` };
}
