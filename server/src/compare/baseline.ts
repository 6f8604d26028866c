// What good runs have in common, and how much they vary. Its lists are sorted, so the order of the runs is lost.
import { ascending, greatest, groups, max, min, sum } from 'd3-array';
import type { Finding } from '../diagnosis/finding';
import { SEVERITY_RANK } from '../diagnosis/severity';
import type { Severity } from '../protocol';
import type { ComparableRun } from './comparable-run';
import { findingsByLastingKey } from './lasting-key';
import { alignPhases, bestNamed, type NamedPhase } from './phase-names';
import { timelineOf, type PhaseSample } from './timeline';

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

/** The worst that any good run has of it, with its episodes added up. */
export interface UsualFinding {
  readonly key: string;
  readonly title: string;
  /** How many good runs have it. */
  readonly runs: number;
  readonly severity: Severity;
  readonly ongoing: boolean | null;
  readonly records: number;
  readonly durationMs: number;
}

export interface UsualPhase extends NamedPhase {
  /** One for each good run that has it. */
  readonly samples: readonly PhaseSample[];
}

export function baselineOfRun(run: ComparableRun): Baseline {
  const { templates } = run;
  const byKey = findingsByLastingKey(run);
  return mergeBaselines([
    {
      runs: 1,
      durationMs: lengthOf(run.totals),
      components: componentsOf(run),
      findings: [...byKey].flatMap(([key, episodes]) => sumUp(key, episodes)),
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
  const findings = groups(
    all.flatMap((one) => one.findings),
    ({ key }) => key,
  );
  const phases = alignPhases(all.map((one) => one.phases)).map(joinPhases);
  return {
    runs: sum(all, ({ runs }) => runs),
    durationMs: max(all, ({ durationMs }) => durationMs) ?? 0,
    components: [...new Set(all.flatMap(({ components }) => components))].sort(),
    findings: findings.sort(([a], [b]) => ascending(a, b)).flatMap(([, alike]) => worstOf(alike)),
    phases: phases.sort((a, b) => ascending(`${a.kind} ${a.name}`, `${b.kind} ${b.name}`)),
    hasAllMessages: all.every(({ hasAllMessages }) => hasAllMessages),
    messages: [...new Set(all.flatMap(({ messages }) => messages))].sort(),
  };
}

export function componentsOf({ runs }: ComparableRun): string[] {
  return [...new Set(runs.flatMap(({ component }) => component ?? []))].sort();
}

export function lengthOf({ startMs, endMs }: Pick<Finding, 'startMs' | 'endMs'>): number {
  return Math.max(0, Math.round(endMs - startMs)) || 0;
}

/** A finding's own title quotes the log, so its rule's is kept. */
function sumUp(key: string, episodes: readonly Finding[]): UsualFinding[] {
  const [records, durationMs] = [sum(episodes, (one) => one.records), sum(episodes, lengthOf)];
  const each = episodes.map(({ rule: { title }, severity, ongoing }) => ({ title, severity, ongoing }));
  return worstOf(each.map((one, index) => ({ ...one, key, runs: index === 0 ? 1 : 0, records, durationMs })));
}

function worstOf(alike: readonly UsualFinding[]): UsualFinding[] {
  const worst = greatest(alike, ({ severity }) => SEVERITY_RANK[severity]);
  if (!worst) return [];
  const longest = greatest(alike, ({ ongoing }) => [false, null, true].indexOf(ongoing)) ?? worst;
  return [
    {
      key: worst.key,
      title: worst.title,
      runs: sum(alike, ({ runs }) => runs),
      severity: worst.severity,
      ongoing: longest.ongoing,
      records: max(alike, ({ records }) => records) ?? 0,
      durationMs: max(alike, ({ durationMs }) => durationMs) ?? 0,
    },
  ];
}

function joinPhases(alike: readonly [UsualPhase, ...UsualPhase[]]): UsualPhase {
  const samples = alike
    .flatMap((phase) => phase.samples)
    .sort((a, b) => a.durationMs - b.durationMs || ascending(JSON.stringify(a), JSON.stringify(b)));
  const { name, kind } = bestNamed(alike);
  return { name, nameInLog: min(alike, (phase) => phase.nameInLog ?? undefined) ?? null, kind, samples };
}
