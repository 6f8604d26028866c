// The short answer without its findings, for the JSON report, which lists them all.
import { countBySeverity } from '../diagnosis/finding';
import type { LogModel } from '../model/log-model';
import { countOf, joinParts } from '../text/phrases';
import { headlineOf } from './answer';
import { describeMissing, describeRead } from './short-answer/input';
import { describeIgnored } from './short-answer/notes';
import { describeTimeSpent } from './short-answer/time';

export function summarise(model: LogModel): string[] {
  return [
    headlineOf(model),
    describeFindings(model),
    describeIgnored(model),
    ...describeTimeSpent(model),
    ...describeRead(model),
    ...describeMissing(model),
  ].filter((sentence) => sentence !== undefined);
}

/** An effect is counted with its cause. */
function describeFindings({ findings }: LogModel): string | undefined {
  const causes = findings.filter(({ causedBy }) => causedBy === undefined);
  const { error, warning } = countBySeverity(causes);
  const counts = [error > 0 && countOf(error, 'error'), warning > 0 && countOf(warning, 'warning')];
  const effects = findings.length - causes.length;
  const withEffects = effects > 0 ? `, with ${countOf(effects, 'effect')}` : '';
  return error + warning > 0 ? `Found ${joinParts(counts, ' and ')}${withEffects}.` : undefined;
}
