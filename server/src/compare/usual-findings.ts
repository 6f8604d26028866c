// The findings of good runs, summed up: the worst that any run has of each, and of each of its victims.
import { ascending, greatest, groups, max, rollup, sum } from 'd3-array';
import { withoutContainer } from '../cluster/entity';
import type { Assessment } from '../diagnosis/assessment';
import { isProblem, type Finding } from '../diagnosis/finding';
import { isOngoing } from '../diagnosis/outcome';
import { SEVERITY_RANK } from '../diagnosis/severity';
import { fullNameOf } from '../facts/subject';
import type { Severity } from '../protocol';

export interface Gravest {
  readonly severity: Severity;
  readonly ongoing: boolean | null;
}

/** Its episodes are added up. */
export interface UsualFinding extends Gravest {
  readonly key: string;
  readonly title: string;
  /** How many good runs have it. */
  readonly runs: number;
  readonly records: number;
  readonly durationMs: number;
  /** Null if it comes from a baseline of version 1, which does not say. */
  readonly victims: readonly UsualVictim[] | null;
}

export interface UsualVictim extends Gravest {
  readonly name: string;
  /** How many of its replicas were unwell side by side. */
  readonly replicas: number;
}

/** Of one run. A finding's own title quotes the log, so its rule's is kept. */
export function usualFindingsOf(findings: readonly Finding[]): UsualFinding[] {
  return groups(findings, ({ key }) => key).map(([key, episodes]) => ({
    key,
    title: episodes[0]?.rule.title ?? key,
    runs: 1,
    ...gravestOf(episodes),
    records: sum(episodes, ({ records }) => records),
    durationMs: sum(episodes, lengthOf),
    victims: groups(
      episodes.flatMap(({ assessments }) => assessments),
      ({ victim }) => victim,
    ).map(([name, own]) => ({
      name,
      ...gravestOf(own.map(({ severity, outcome }) => ({ severity, ongoing: isOngoing(outcome) }))),
      replicas: replicasOf(own),
    })),
  }));
}

export function mergeUsualFindings(all: readonly UsualFinding[]): UsualFinding[] {
  return sortedGroups(all, ({ key }) => key).map(([key, alike]) => ({
    key,
    title: alike[0]?.title ?? key,
    runs: sum(alike, ({ runs }) => runs),
    ...gravestOf(alike),
    records: max(alike, ({ records }) => records) ?? 0,
    durationMs: max(alike, ({ durationMs }) => durationMs) ?? 0,
    victims: alike.some(({ victims }) => !victims)
      ? null
      : mergeVictims(alike.flatMap(({ victims }) => victims ?? [])),
  }));
}

function mergeVictims(all: readonly UsualVictim[]): UsualVictim[] {
  return sortedGroups(all, ({ name }) => name).map(([name, alike]) => ({
    name,
    ...gravestOf(alike),
    replicas: max(alike, ({ replicas }) => replicas) ?? 0,
  }));
}

export function gravestOf(all: readonly Gravest[]): Gravest {
  const longest = greatest(all, ({ ongoing }) => [false, null, true].indexOf(ongoing));
  return {
    severity: greatest(all, ({ severity }) => SEVERITY_RANK[severity])?.severity ?? 'info',
    ongoing: longest ? longest.ongoing : false,
  };
}

export function lengthOf({ startMs, endMs }: Pick<Finding, 'startMs' | 'endMs'>): number {
  return Math.max(0, Math.round(endMs - startMs)) || 0;
}

/** Which replicas log a complaint is chance. */
function replicasOf(assessments: readonly Assessment[]): number {
  const unwell = assessments.filter(
    (one) =>
      isProblem(one) &&
      isOngoing(one.outcome) !== false &&
      (one.fault.isDeath || !one.fault.writers.includes(one.fault.entity)),
  );
  const counts = rollup(
    unwell,
    (own) => new Set(own.map(({ fault }) => fullNameOf(withoutContainer(fault.entity)))).size,
    ({ replicaGroup }) => replicaGroup,
  );
  return max(counts.values()) ?? 0;
}

function sortedGroups<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return groups(items, keyOf).sort(([a], [b]) => ascending(a, b));
}
