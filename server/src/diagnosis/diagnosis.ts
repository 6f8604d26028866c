// The answer: findings in their order, and the verdict, under a team's and a user's choices.
import { groups } from 'd3-array';
import type { Change, Settings, VerdictState } from '../protocol';
import type { Fault } from '../rules/fault';
import type { Ignore } from '../rules/team-rule';
import type { Assessment } from './assessment';
import { isProblem, type Finding } from './finding';
import { groupFaults } from './findings';
import { covers } from './ignores';
import { isFailing, rank } from './ranking';

export interface Policy {
  readonly rules: Settings['rules'];
  readonly ignores: readonly Ignore[];
  /** Set while there is a comparison with good runs. */
  readonly changes?: ReadonlyMap<Fault, Change> | undefined;
}

export interface Verdict {
  readonly state: VerdictState;
  /** Only what is failing has one. */
  readonly cause: Finding | undefined;
}

export interface Diagnosis {
  /** Every fault, whatever the policy. */
  readonly assessments: readonly Assessment[];
  readonly policy: Policy;
  /** The likeliest cause first, and each cause directly before its effects. */
  readonly findings: readonly Finding[];
  /** What the policy took out of `findings`. The effects of these stand alone. */
  readonly ignored: readonly { readonly finding: Finding; readonly ignore: Ignore }[];
  readonly turnedOff: readonly Finding[];
  readonly verdict: Verdict;
}

export const NO_POLICY: Policy = { rules: {}, ignores: [] };

export function diagnose(
  assessments: readonly Assessment[],
  policy: Policy,
  isEvidenceLost: boolean,
): Diagnosis {
  const { rules, ignores, changes } = policy;
  const fateOf = ({ fault }: Assessment): Ignore | 'off' | 'kept' =>
    rules[fault.rule.id] === 'off' ? 'off' : (ignores.find((ignore) => covers(ignore, fault)) ?? 'kept');
  const byFate = new Map(
    groups(assessments, fateOf).map(([fate, own]) => [
      fate,
      rank(withSeverities(groupFaults(own, changes), rules)),
    ]),
  );
  const findings = byFate.get('kept') ?? [];
  return {
    assessments,
    policy,
    findings,
    ignored: [...byFate].flatMap(([ignore, own]) =>
      typeof ignore === 'object' ? own.map((finding) => ({ finding, ignore })) : [],
    ),
    turnedOff: byFate.get('off') ?? [],
    verdict: verdictOn(findings, isEvidenceLost),
  };
}

export function withSeverities(findings: readonly Finding[], rules: Policy['rules']): Finding[] {
  return findings.map((finding) => {
    const severity = rules[finding.rule.id];
    return severity && severity !== 'off' ? { ...finding, severity } : finding;
  });
}

function verdictOn(findings: readonly Finding[], isEvidenceLost: boolean): Verdict {
  const failing = findings.findIndex(isFailing);
  if (failing >= 0)
    return {
      state: 'failing',
      cause: findings.findLast(({ causedBy }, index) => index <= failing && causedBy === undefined),
    };
  return {
    state: isEvidenceLost ? 'incomplete' : findings.some(isProblem) ? 'problems' : 'clean',
    cause: undefined,
  };
}
