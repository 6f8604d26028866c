// Finds each problem's cause among the others.
import { group, min, sort } from 'd3-array';
import type { Cluster } from '../analysis/cluster';
import { countWhile } from '../store/table';
import { MINUTE_MS } from '../text/time';
import { SEVERITY_RANK, type Finding } from './finding';
import { deadRunsOf, type Link } from './link';
import { LINKS } from './links';
import { isProblem } from './ranking';
import type { Rule } from './rule';

/** A cause may be logged a little after its effect, or stop a little before it. */
const SLACK_MS = MINUTE_MS;
/** A cause that has not ended may be between two retries. */
const RETRY_MS = 5 * MINUTE_MS;
/** Of the causes that began before an effect ended, only the latest are tried. */
const MAX_CANDIDATES = 8;

/** A cause takes on its effects' severity and weight, since they are not counted again. */
export function linkFindings(findings: readonly Finding[], cluster: Cluster): Finding[] {
  const problems = findings.filter((finding) => isProblem(finding) || finding.rule.mattersAsCause);
  const byRule = group(
    sort(problems, ({ startMs }) => startMs || -Infinity),
    ({ rule }) => rule,
  );
  const causes = new Map<Finding, Finding>();
  const chainOf = (finding: Finding | undefined): Finding[] =>
    finding ? [finding, ...chainOf(causes.get(finding))] : [];

  for (const link of LINKS) {
    for (const [effect, candidates] of candidatesOf(link, byRule, cluster)) {
      const cause =
        causes.get(effect) ?? candidates.findLast((candidate) => !chainOf(candidate).includes(effect));
      if (cause) causes.set(effect, cause);
    }
  }

  const raised = new Map<Finding, Pick<Finding, 'severity' | 'weight' | 'oldestMs'>>();
  for (const effect of causes.keys()) {
    for (const cause of chainOf(causes.get(effect))) {
      const { severity, weight, oldestMs } = raised.get(cause) ?? cause;
      const isWorse = SEVERITY_RANK[effect.severity] > SEVERITY_RANK[severity];
      raised.set(cause, {
        severity: isWorse ? effect.severity : severity,
        weight: weight + effect.weight,
        oldestMs: min([oldestMs, effect.oldestMs], (ms) => ms),
      });
    }
  }
  return findings.map((finding) =>
    causes.has(finding) || raised.has(finding)
      ? withCause({ ...finding, ...raised.get(finding) }, causes.get(finding))
      : finding,
  );
}

/** An exit that is a finding of its own is not quoted again. */
function withCause(finding: Finding, cause: Finding | undefined): Finding {
  const isQuoted = cause?.lastOutput?.place.ordinal === finding.lastOutput?.place.ordinal;
  const isExit = cause !== undefined && deadRunsOf(cause).length > 0;
  return {
    ...finding,
    causedBy: cause?.place.ordinal,
    lastOutput: isQuoted || isExit ? undefined : finding.lastOutput,
  };
}

/** Each effect with what may have caused it, once for each of the link's causes in their order. */
function* candidatesOf(
  link: Link,
  byRule: ReadonlyMap<Rule, readonly Finding[]>,
  cluster: Cluster,
): Generator<[Finding, Finding[]]> {
  const effects = link.effects
    .flatMap((rule) => byRule.get(rule) ?? [])
    .map((effect) => ({ effect, ties: link.ofEffect(effect, cluster) }))
    .filter(({ ties }) => ties.length > 0);
  for (const rule of effects.length > 0 ? link.causes : []) {
    const byTie = indexByTie(link, byRule.get(rule) ?? [], cluster);
    for (const { effect, ties } of byTie.size > 0 ? effects : []) {
      if (!ties.some((tie) => byTie.has(tie))) continue;
      const endMs = link.ignoresTime ? Infinity : effect.endMs;
      const candidates = ties.flatMap((tie) => latestBefore(byTie.get(tie) ?? [], endMs));
      yield [
        effect,
        candidates.filter((cause) => (link.ignoresTime ? cause.ongoing !== false : mayCause(cause, effect))),
      ];
    }
  }
}

function indexByTie({ ofCause }: Link, causes: readonly Finding[], cluster: Cluster): Map<string, Finding[]> {
  const byTie = new Map<string, Finding[]>();
  for (const cause of causes) {
    for (const tie of ofCause(cause, cluster)) if (!byTie.get(tie)?.push(cause)) byTie.set(tie, [cause]);
  }
  return byTie;
}

function latestBefore(causes: readonly Finding[], endMs: number): Finding[] {
  const count = countWhile(causes.length, (index) => !((causes[index]?.startMs ?? 0) > endMs + SLACK_MS));
  return causes.slice(Math.max(0, count - MAX_CANDIDATES), count);
}

/** What is over does not explain what still goes on. What began much later explains it only if both go on. */
function mayCause(cause: Finding, effect: Finding): boolean {
  const isOutlived = cause.ongoing === false && effect.ongoing === true;
  const endMs = cause.ongoing === false ? cause.endMs : cause.endMs + RETRY_MS;
  // Only a container's last attempts and its latest status are kept, so its fault may be older than they are.
  const mayBeOlder =
    cause.ongoing === true &&
    effect.ongoing === true &&
    (cause.records === 0 || deadRunsOf(cause).length > 0);
  const isTooLate = !mayBeOlder && cause.startMs - effect.startMs > RETRY_MS;
  return !isOutlived && !isTooLate && !(effect.startMs > endMs + SLACK_MS);
}
