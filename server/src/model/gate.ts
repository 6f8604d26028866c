// Whether a run may pass in CI.
import { max } from 'd3-array';
import type { Assessment } from '../diagnosis/assessment';
import type { Policy } from '../diagnosis/diagnosis';
import type { Finding } from '../diagnosis/finding';
import { SEVERITY_RANK } from '../diagnosis/severity';
import type { Severity } from '../protocol';
import type { LogModel } from './log-model';

export type Threshold = 'error' | 'warning';

/** What was lost may have held anything. */
export function failsGate(model: LogModel, threshold: Threshold): boolean {
  return model.losses.length > 0 || model.findings.some((finding) => reaches(model, finding, threshold));
}

/** Whether this finding alone would fail the gate. */
export function reaches({ policy }: LogModel, finding: Finding, threshold: Threshold): boolean {
  return severitiesThatCount(finding, policy).some(
    (severity) => SEVERITY_RANK[severity] >= SEVERITY_RANK[threshold],
  );
}

/** What the good runs have too does not count, so a new victim of a known error counts only as gravely as it suffers. */
function severitiesThatCount(
  { rule, severity, assessments }: Finding,
  { changes, rules }: Policy,
): Severity[] {
  const isNews = ({ fault }: Assessment): boolean => changes?.get(fault) !== 'known';
  const known = assessments.filter((one) => !isNews(one));
  const gravestKnown = rules[rule.id] ? -1 : (max(known, (one) => SEVERITY_RANK[one.severity]) ?? -1);
  return assessments
    .filter(isNews)
    .map((one) => (SEVERITY_RANK[one.severity] < gravestKnown ? one.severity : severity));
}
