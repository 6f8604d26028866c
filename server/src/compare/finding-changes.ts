// Which findings are new, worse or known, and which are gone.
import { sum } from 'd3-array';
import type { Finding } from '../diagnosis/finding';
import { SEVERITY_RANK } from '../diagnosis/severity';
import type { GoneFinding } from '../model/comparison';
import type { Change } from '../protocol';
import { joinParts } from '../text/phrases';
import { SECOND_MS } from '../text/time';
import { lengthOf, type Baseline, type UsualFinding } from './baseline';
import type { ComparableRun } from './comparable-run';
import { findingsByLastingKey } from './lasting-key';

export interface FindingChanges {
  readonly findings: readonly Finding[];
  readonly gone: readonly GoneFinding[];
}

/** "Far outside the range" is this many times the most that a good run has, and above a floor too. */
const FACTOR = 3;
const FLOOR_RECORDS = 20;
const FLOOR_MS = 60 * SECOND_MS;
/** How many requests fall into so short a time is chance. */
const BRIEF_MS = 10 * SECOND_MS;

export function compareFindings(run: ComparableRun, baseline: Baseline): FindingChanges {
  const usuals = new Map(baseline.findings.map((usual) => [usual.key, usual]));
  const byKey = findingsByLastingKey(run);
  const stretch = Math.max(1, lengthOf(run.totals) / Math.max(SECOND_MS, baseline.durationMs));
  const findings = [...byKey].flatMap(([key, episodes]) => {
    const usual = usuals.get(key);
    const hasGrown = !!usual && isFarOutside(episodes, usual, stretch);
    return episodes.map((finding) => ({ ...finding, change: changeOf(finding, usual, hasGrown) }));
  });
  const gone = baseline.findings
    .filter(({ key, severity, runs }) => severity !== 'info' && runs > baseline.runs / 2 && !byKey.has(key))
    .map(({ key, title, severity }) => ({
      key,
      title: joinParts([title, /\/(.*)/.exec(key)?.[1]], ': '),
      severity,
    }));
  return { findings, gone };
}

function changeOf(finding: Finding, usual: UsualFinding | undefined, hasGrown: boolean): Change {
  if (!usual) return 'new';
  const { severity, ongoing } = finding;
  if (severity === 'info') return 'known';
  // Where a good run's log could not tell, this one may merely have ended sooner after it.
  const hadEnded =
    usual.ongoing === false || (usual.ongoing === null && lengthOf(finding) > usual.durationMs + BRIEF_MS);
  const isGraver = SEVERITY_RANK[severity] > SEVERITY_RANK[usual.severity];
  return hasGrown || isGraver || (ongoing && hadEnded) ? 'worse' : 'known';
}

/** What never ends in a good run grows with the run, which is `stretch` times as long. */
function isFarOutside(episodes: readonly Finding[], usual: UsualFinding, stretch: number): boolean {
  const [records, durationMs] = [sum(episodes, (one) => one.records), sum(episodes, lengthOf)];
  const factor = FACTOR * (usual.ongoing ? stretch : 1);
  const isLonger =
    !usual.ongoing && durationMs > Math.max(factor * usual.durationMs, usual.durationMs + FLOOR_MS);
  const isMore = records > Math.max(factor * usual.records, usual.records + FLOOR_RECORDS);
  return isLonger || (isMore && durationMs > BRIEF_MS);
}
