// What the Phases and Findings tree holds.
import type {
  Overview,
  OverviewFinding,
  OverviewItem,
  OverviewPhase,
  Spot,
} from '../../../server/src/protocol';
import { momentIn } from '../overview/clock-time';
import { comparisonRows } from './comparison-rows';
import { citationOf, evidenceRows } from './evidence-rows';
import { describeOngoing, groupFindings, type NestedFinding } from '../overview/finding-groups';
import { logsRow } from './log-rows';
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
  const { likeliest, problems, information } = groupFindings(overview);
  return [
    ...(rulesOff.length > 0 ? [rulesOffRow(rulesOff)] : []),
    ...comparisonRows(overview),
    answerRow(logName, overview, likeliest),
    ...damageRows(overview),
    ...(overview.fileNotice ? [noticeRow(overview.fileNotice)] : []),
    ...(overview.isBetterAsBundle ? [OPEN_AS_BUNDLE] : []),
    ...groupRows(
      likeliest ? 'Other findings' : 'Findings',
      problems,
      overview,
      problems.length <= MAX_UNFOLDED_FINDINGS,
    ),
    ...groupRows('Information', information, overview, false),
    ...(overview.logs.length > 0 ? [logsRow(overview.logs)] : []),
    {
      id: 'Phases',
      label: 'Phases',
      description: `${phases.length}${omitted.phases > 0 ? `; ${omitted.phases} shorter ones are left out` : ''}`,
      isUnfolded: !overview.isBundle,
      children: () => runRows(overview),
    },
  ];
}

function answerRow(logName: string, overview: Overview, likeliest: NestedFinding | undefined): TreeRow {
  const about = { description: `in ${logName}`, tooltip: overview.headline };
  if (!likeliest)
    return {
      ...about,
      id: 'No cause',
      label: nameOfHealth(overview),
    };
  return {
    ...about,
    id: 'Likeliest cause',
    label:
      likeliest.finding.ongoing === false
        ? 'Worst finding'
        : overview.isCauseMinor
          ? 'First warning'
          : 'Likeliest cause',
    // The cause's own row seldom has room after its title.
    description: [describeOngoing(likeliest.finding), about.description].filter(Boolean).join(', '),
    isUnfolded: true,
    children: () => [chainRow(likeliest, overview, true)],
  };
}

function nameOfHealth({ runs, isBundle, comparison }: Overview): string {
  if (runs.length === 0 && !isBundle) return 'No klog records';
  return comparison ? 'No new problem' : 'Nothing went wrong';
}

function noticeRow(sentence: string): TreeRow {
  return { label: sentence, description: '', tooltip: sentence, icon: 'warning' };
}

function damageRows({ damage }: Overview): TreeRow[] {
  const label = 'Not all could be read';
  return damage.length > 0
    ? [{ id: label, label, description: damage.join(' '), tooltip: damage.join('\n'), icon: 'warning' }]
    : [];
}

function groupRows(
  label: string,
  members: readonly NestedFinding[],
  overview: Overview,
  isUnfolded: boolean,
): TreeRow[] {
  const children = (): TreeRow[] => members.map((member) => chainRow(member, overview, false));
  return members.length > 0
    ? [{ id: label, label, description: String(members.length), isUnfolded, children }]
    : [];
}

/** A chain stays a chain: the evidence of all its links stands together at its end. */
function chainRow(chain: NestedFinding, overview: Overview, isUnfolded: boolean): TreeRow {
  const row = nestedRow(chain, overview, isUnfolded);
  const evidence = overview.isBundle ? evidenceRows(chain) : [];
  return evidence.length > 0 ? { ...row, children: () => [...(row.children?.() ?? []), ...evidence] } : row;
}

function nestedRow({ finding, effects }: NestedFinding, overview: Overview, isUnfolded: boolean): TreeRow {
  const children = (): TreeRow[] => effects.map((effect) => nestedRow(effect, overview, true));
  return {
    ...findingRow(finding, overview),
    isUnfolded: isUnfolded && effects.length <= MAX_UNFOLDED_FINDINGS,
    children: effects.length > 0 ? children : undefined,
  };
}

function rulesOffRow(rules: readonly string[]): TreeRow {
  return {
    id: 'Rules turned off',
    label: 'Rules turned off',
    description: String(rules.length),
    isUnfolded: true,
    children: () =>
      rules.map((rule) => ({ label: rule, description: '', icon: 'eye-closed', ruleTurnedOff: rule })),
  };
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

function findingRow(finding: OverviewFinding, overview: Overview): TreeRow {
  const description = [
    describeOngoing(finding),
    writerAt(finding, overview),
    momentIn(overview, finding.startMs),
  ]
    .filter(Boolean)
    .join(' · ');
  return {
    ...itemRow(finding, description),
    // The description seldom has room after a title.
    label: finding.change ? `[${finding.change}] ${finding.label}` : finding.label,
    tooltip: finding.path ? `${finding.message}\n${citationOf(finding)}` : finding.message,
    // A task has a title, and no name that a record would mention.
    subjects: finding.subjects.filter(({ name }) => !/\s/.test(name)),
    icon: finding.severity,
    severity: finding.severity,
    query: { findingId: finding.id },
  };
}

function writerAt({ path, line }: Spot, { logs }: Overview): string | undefined {
  const log = logs.findLast((other) => other.path === path && other.line <= line);
  return log?.writer ?? path?.slice(path.lastIndexOf('/') + 1);
}

function itemRow(item: OverviewItem, description: string): TreeRow {
  return { item, label: item.label, description, tooltip: `${item.label}: ${description}` };
}
