// The findings of the JSON report.
import { formatDateTime } from '../../analysis/calendar';
import type { Finding } from '../../diagnosis/finding';
import { pathOf, type LogModel } from '../../model/log-model';
import type { Place } from '../../store/table';
import { BUDGET, described, listedFindings } from '../budgets';

export function findingsInJson(model: LogModel): object[] {
  const listed = listedFindings(model);
  const keys = uniqueKeys(listed.map(({ finding }) => finding));
  const keysById = new Map([...keys].map(([{ id }, key]) => [id, key]));
  return listed.map(({ finding, title, message, reason, advice, related }, index) => {
    const { rule, severity, place, startMs, records, errorRecords, subjects, ongoing, causedBy } = finding;
    return {
      id: `F${index + 1}`,
      key: keys.get(finding),
      rule: rule.id,
      severity,
      title,
      message,
      reason: reason ?? null,
      ...placeInJson(model, place),
      start: formatDateTime(model.calendar, startMs),
      records,
      errorRecords,
      subjects: subjects.map(({ kind, namespace = null, name }) => ({ kind, namespace, name })),
      ongoing,
      causedBy: keysById.get(causedBy ?? NaN) ?? null,
      change: finding.change,
      evidence: [place, ...related.map((one) => one.place)].map((one) => placeInJson(model, one)),
      nextStep: advice?.text ?? rule.nextStep,
      command: advice?.command ?? null,
    };
  });
}

export function ignoredInJson(model: LogModel): object[] {
  return model.ignored.slice(0, BUDGET.findings).map(({ finding, ignore: { reason } }) => {
    const { key, rule, severity, place, records, errorRecords } = finding;
    const { title } = described(model, finding);
    return {
      key,
      rule: rule.id,
      severity,
      title,
      ...placeInJson(model, place),
      records,
      errorRecords,
      reason,
    };
  });
}

export function placeInJson(model: LogModel, place: Place): { path: string; line: number; column: number } {
  return { path: pathOf(model, place), line: place.line + 1, column: place.column + 1 };
}

/** Further findings of one key are numbered, so that `causedBy` names one finding. */
function uniqueKeys(findings: readonly Finding[]): Map<Finding, string> {
  const counts = new Map<string, number>();
  return new Map(
    findings.map((finding) => {
      const { key } = finding;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return [finding, count === 1 ? key : `${key}#${count}`];
    }),
  );
}
