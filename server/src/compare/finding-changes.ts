// Which faults are new, worse or known, and which findings are gone.
import { group, max } from 'd3-array';
import type { Assessment } from '../diagnosis/assessment';
import { isProblem, type Finding } from '../diagnosis/finding';
import { isOngoing } from '../diagnosis/outcome';
import { SEVERITY_RANK } from '../diagnosis/severity';
import type { GoneFinding } from './comparison';
import type { Change } from '../protocol';
import type { Fault } from '../rules/fault';
import { joinParts } from '../text/phrases';
import { SECOND_MS } from '../text/time';
import type { Baseline } from './baseline';
import type { ComparableRun } from './comparable-run';
import {
  gravestOf,
  lengthOf,
  mergeUsualFindings,
  usualFindingsOf,
  type Gravest,
  type UsualFinding,
  type UsualVictim,
} from './usual-findings';
import { asInVersion1 } from './version-1-keys';

export interface FindingChanges {
  readonly changes: ReadonlyMap<Fault, Change>;
  readonly gone: readonly GoneFinding[];
  /** Otherwise a problem is known only from a baseline that does not say who suffered from it. */
  readonly knowsAllVictims: boolean;
}

/** "Far outside the range" is this many times the most that a good run has, and above a floor too. */
const FACTOR = 3;
const FLOOR_RECORDS = 20;
const FLOOR_MS = 60 * SECOND_MS;
/** How many requests fall into so short a time is chance. */
const BRIEF_MS = 10 * SECOND_MS;

export function compareFindings(run: ComparableRun, baseline: Baseline): FindingChanges {
  const usualsOf = finderIn(baseline.findings);
  const episodes = group(run.findings, ({ key }) => key);
  const stretch = Math.max(1, lengthOf(run.totals) / Math.max(SECOND_MS, baseline.durationMs));
  const [changes, seen] = [new Map<Fault, Change>(), new Set<UsualFinding>()];
  const onlyInVersion1 = new Set<string>();
  for (const own of usualFindingsOf(run.findings)) {
    const usuals = usualsOf(own.key);
    for (const one of usuals) seen.add(one);
    const [usual] = mergeUsualFindings(usuals.map((one) => ({ ...one, key: own.key })));
    if (usual?.victims === null && isProblem(own)) onlyInVersion1.add(own.key);
    const hasGrown = !!usual && isFarOutside(own, usual, stretch);
    const ofVictim = usual && victimComparer(own, usual);
    for (const finding of episodes.get(own.key) ?? []) {
      const isWorse =
        !!usual &&
        isProblem(finding) &&
        (hasGrown || isGraver(finding, usual, lengthOf(finding) - usual.durationMs));
      for (const one of finding.assessments) {
        const change = ofVictim?.(one, finding) ?? 'new';
        changes.set(one.fault, change === 'known' && isWorse ? 'worse' : change);
      }
    }
  }
  for (const { faults } of causesUnseenByVersion1(run.findings, changes, onlyInVersion1))
    for (const fault of faults) changes.set(fault, 'known');
  const gone = baseline.findings
    .filter((usual) => isProblem(usual) && usual.runs > baseline.runs / 2 && !seen.has(usual))
    .map(({ key, title, severity }) => ({
      key,
      title: joinParts([title, /\/(.*)/.exec(key)?.[1]], ': '),
      severity,
    }));
  return { changes, gone, knowsAllVictims: onlyInVersion1.size === 0 };
}

/**
 * Version 1 compared no objects, and read few programs' last words. Its silence on such a cause says nothing, so one
 * that only explains what it did know is no news.
 */
function causesUnseenByVersion1(
  findings: readonly Finding[],
  changes: ReadonlyMap<Fault, Change>,
  keys: ReadonlySet<string>,
): Finding[] {
  const effects = group(findings.filter(isProblem), ({ causedBy }) => causedBy);
  const isKnown = ({ key, faults }: Finding): boolean =>
    keys.has(key) && faults.every((fault) => changes.get(fault) === 'known');
  return findings.filter(
    ({ id, key, rule, witness, errorRecords }) =>
      !keys.has(key) &&
      ((rule.check && !rule.reads) || (witness.isDeath && errorRecords === 0)) &&
      effects.get(id)?.every(isKnown),
  );
}

function finderIn(usuals: readonly UsualFinding[]): (key: string) => UsualFinding[] {
  const named = group(
    usuals.filter(({ victims }) => victims),
    ({ key }) => key,
  );
  const unnamed = group(
    usuals.filter(({ victims }) => !victims),
    ({ key }) => asInVersion1(key),
  );
  return (key) => [
    ...(named.get(key) ?? []),
    ...((unnamed.size > 0 && unnamed.get(asInVersion1(key))) || []),
  ];
}

function victimComparer(
  own: UsualFinding,
  { victims, durationMs }: UsualFinding,
): (one: Assessment, finding: Finding) => Change {
  if (!victims) return () => 'known';
  const replicas = new Map(own.victims?.map((one) => [one.name, one.replicas]));
  const namesakesOf = namesakeFinder(victims);
  return (one, finding) => {
    const { victim, severity, outcome, fault } = one;
    // Whom a harmless fault meets is chance.
    if (!isProblem(one) && isProblem(finding)) return 'known';
    const usuals = namesakesOf(victim);
    if (usuals.length === 0) return 'new';
    const hasSpread = (replicas.get(victim) ?? 0) > Math.max(1, max(usuals, (usual) => usual.replicas) ?? 0);
    const now = { severity, ongoing: isOngoing(outcome) };
    return isProblem(one) && (hasSpread || isGraver(now, gravestOf(usuals), lengthOf(fault) - durationMs))
      ? 'worse'
      : 'known';
  };
}

/** One run may know a pod's container, and the other only the pod, or not even that. */
function namesakeFinder(victims: readonly UsualVictim[]): (name: string) => readonly UsualVictim[] {
  const withoutContainer = (name: string): string => name.split('/', 2).join('/');
  const [byName, byPod] = [
    group(victims, ({ name }) => name),
    group(victims, ({ name }) => withoutContainer(name)),
  ];
  return (name) =>
    byName.get(name) ??
    byName.get(withoutContainer(name)) ??
    byPod.get(name) ??
    (name ? byName.get('') : victims) ??
    [];
}

function isGraver(now: Gravest, usual: Gravest, longerMs: number): boolean {
  // Where a good run's log could not tell, this one may merely have ended sooner after it.
  const hadEnded = usual.ongoing === false || (usual.ongoing === null && longerMs > BRIEF_MS);
  return SEVERITY_RANK[now.severity] > SEVERITY_RANK[usual.severity] || (!!now.ongoing && hadEnded);
}

/** What never ends in a good run grows with the run, which is `stretch` times as long. */
function isFarOutside({ records, durationMs }: UsualFinding, usual: UsualFinding, stretch: number): boolean {
  const factor = FACTOR * (usual.ongoing ? stretch : 1);
  const isLonger =
    !usual.ongoing && durationMs > Math.max(factor * usual.durationMs, usual.durationMs + FLOOR_MS);
  const isMore = records > Math.max(factor * usual.records, usual.records + FLOOR_RECORDS);
  return isLonger || (isMore && durationMs > BRIEF_MS);
}
