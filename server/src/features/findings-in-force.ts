import type { LogModel } from '../model/log-model';
import type { Settings, Severity } from '../protocol';
import { moreFindings } from '../rules/catalogue/more-findings';
import { worstFirst, type Finding } from '../rules/finding';

export function applyRuleSettings(finding: Finding, { rules }: Settings): Finding | undefined {
  const severity = rules[finding.rule.id];
  if (severity === 'off') return undefined;
  return severity ? { ...finding, severity } : finding;
}

/** Counts the listed findings and those past the budget. */
export function countFindings(model: LogModel, findings: readonly Finding[]): Record<Severity, number> {
  const counts = { ...model.omittedBySeverity };
  for (const { rule, severity } of findings) if (rule !== moreFindings) counts[severity] += 1;
  return counts;
}

/** The model's findings as the user's settings leave them, worst first. */
export function findingsInForce(model: LogModel, settings: Settings): Finding[] {
  const isRest = ({ rule }: Finding): number => Number(rule === moreFindings);
  return model.findings
    .flatMap((finding) => applyRuleSettings(finding, settings) ?? [])
    .sort((a, b) => isRest(a) - isRest(b) || worstFirst(a, b));
}
