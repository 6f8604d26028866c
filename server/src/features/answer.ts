// The first thing that a reader is told: the verdict, in one line.
import { countBySeverity, isNews, isProblem, type Finding } from '../diagnosis/finding';
import type { LogModel } from '../model/log-model';
import { asSentence, countOf, joinParts, listOf } from '../text/phrases';
import { described } from './budgets';
import { phrasingOf } from './phrasing';

/** The problem to read first. What the good runs have too did not break this one. */
export function firstProblemOf({ findings, comparison }: LogModel): Finding | undefined {
  const [first] = findings;
  return first && isProblem(first) && (!comparison || findings.some(isNews)) ? first : undefined;
}

export function headlineOf(model: LogModel): string {
  const { state, cause } = model.verdict;
  const first = firstProblemOf(model);
  const titleOf = (finding: Finding): string => asSentence(described(model, finding).title);
  if (first && first.id === cause?.id) return `Failing: ${titleOf(first)}`;
  if (state === 'incomplete')
    return `Incomplete: ${model.losses[0]?.message} Nothing that could be read is known to be failing.`;
  if (model.comparison) return first ? `Not in the good runs: ${titleOf(first)}` : describeSameness(model);
  if (!first) return describeHealth(model);
  const { error, warning } = countBySeverity(model.findings.filter(({ causedBy }) => causedBy === undefined));
  const counts = joinParts(
    [error > 0 && countOf(error, 'error'), warning > 0 && countOf(warning, 'warning')],
    ' and ',
  );
  const isAllOver = model.findings.every((finding) => !isProblem(finding) || finding.ongoing === false);
  return `Problems: ${counts}, but nothing is ${isAllOver ? 'still failing' : 'known to be broken now'}.`;
}

function describeSameness({ comparison, verdict }: LogModel): string {
  const slower = (comparison?.phases ?? [])
    .filter(({ change }) => change === 'slower')
    .map(({ name }) => name);
  const but = slower.length > 0 ? `, but ${listOf(slower)} took longer` : '';
  return verdict.state === 'failing'
    ? `Failing, but only as the good runs do${but}.`
    : `Nothing went wrong that the good runs do not have too${but}.`;
}

function describeHealth(model: LogModel): string {
  if (model.ignored.some(({ finding }) => isProblem(finding)))
    return 'Clean, but for what the configuration ignores.';
  if (model.turnedOff.some(isProblem)) return 'Clean, but for the rules that are turned off.';
  const isMixed = !model.isBundle && (model.logs.length > 1 || model.cluster.inventory.objects.length > 0);
  const scope = model.isExcerpt ? 'this part of the log' : `the ${isMixed ? 'input' : phrasingOf(model).log}`;
  // An error that nobody understood is not the same as none.
  const passing = model.findings.filter(({ rule }) => rule.role === 'unknown' && isProblem(rule)).length;
  return `Clean: nothing is wrong in ${scope}${passing > 0 ? `, though ${countOf(passing, 'error')} came and went` : ''}.`;
}
