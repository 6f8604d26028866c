// What good runs have in common, and how much they vary. Its lists are sorted, so the order of the runs is lost.
import { ascending, max, min, sum } from 'd3-array';
import type { ComparableRun } from './comparable-run';
import { alignPhases, bestNamed, type NamedPhase } from './phase-names';
import { timelineOf, type PhaseSample } from './timeline';
import { lengthOf, mergeUsualFindings, usualFindingsOf, type UsualFinding } from './usual-findings';

export interface Baseline {
  readonly runs: number;
  /** Of the longest run. */
  readonly durationMs: number;
  readonly components: readonly string[];
  readonly findings: readonly UsualFinding[];
  readonly phases: readonly UsualPhase[];
  readonly hasAllMessages: boolean;
  readonly messages: readonly string[];
}

export interface UsualPhase extends NamedPhase {
  /** One for each good run that has it. */
  readonly samples: readonly PhaseSample[];
}

export function baselineOfRun(run: ComparableRun): Baseline {
  const { templates } = run;
  return mergeBaselines([
    {
      runs: 1,
      durationMs: lengthOf(run.totals),
      components: componentsOf(run),
      findings: usualFindingsOf(run.findings),
      phases: timelineOf(run.timedPhases).map(({ name, nameInLog, kind, sample }) => ({
        name,
        nameInLog,
        kind,
        samples: [sample],
      })),
      hasAllMessages: templates?.omittedRecords === 0,
      messages: templates?.counts.map(({ template }) => template) ?? [],
    },
  ]);
}

export function mergeBaselines(all: readonly Baseline[]): Baseline {
  const phases = alignPhases(all.map((one) => one.phases)).map(joinPhases);
  return {
    runs: sum(all, ({ runs }) => runs),
    durationMs: max(all, ({ durationMs }) => durationMs) ?? 0,
    components: [...new Set(all.flatMap(({ components }) => components))].sort(),
    findings: mergeUsualFindings(all.flatMap(({ findings }) => findings)),
    phases: phases.sort((a, b) => ascending(`${a.kind} ${a.name}`, `${b.kind} ${b.name}`)),
    hasAllMessages: all.every(({ hasAllMessages }) => hasAllMessages),
    messages: [...new Set(all.flatMap(({ messages }) => messages))].sort(),
  };
}

export function componentsOf({ runs }: ComparableRun): string[] {
  return [...new Set(runs.flatMap(({ component }) => component ?? []))].sort();
}

function joinPhases(alike: readonly [UsualPhase, ...UsualPhase[]]): UsualPhase {
  const samples = alike
    .flatMap((phase) => phase.samples)
    .sort((a, b) => a.durationMs - b.durationMs || ascending(JSON.stringify(a), JSON.stringify(b)));
  const { name, kind } = bestNamed(alike);
  return { name, nameInLog: min(alike, (phase) => phase.nameInLog ?? undefined) ?? null, kind, samples };
}
