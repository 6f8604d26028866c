// Where the time went, in the tree: a log's phases, or a bundle's installs.
import type { Overview, OverviewItem, OverviewPhase } from '../../../server/src/protocol';
import { momentIn } from '../overview/clock-time';
import { hasComponentLanes, phasesOf } from '../overview/shown-phases';
import { findingRow } from './finding-rows';
import type { TreeRow } from './tree-row';

const MAX_UNFOLDED_RUNS = 3;

export function timeRows(overview: Overview): TreeRow[] {
  const [phases, isOfInstalls] = [phasesOf(overview), hasComponentLanes(overview)];
  if (isOfInstalls && phases.length === 0) return [];
  const label = isOfInstalls ? 'Installs' : 'Phases';
  const omitted = overview.omitted.phases;
  return [
    {
      id: label,
      label,
      description: `${phases.length}${omitted > 0 ? `; ${omitted} shorter ones are left out` : ''}`,
      isUnfolded: true,
      children: () => (isOfInstalls ? phases.map((phase) => phaseRow(phase, overview)) : runRows(overview)),
    },
  ];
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
  const parts = phase.partTotals.map(({ kind, label }): TreeRow => ({
    label: kind,
    description: label,
    tooltip: label,
    icon: 'watch',
  }));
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
