// The findings of the JSON report.
import { formatDateTime } from '../../analysis/calendar';
import { pathOf, type LogModel } from '../../model/log-model';
import type { Place } from '../../store/table';
import { BUDGET, described, listedFindings } from '../budgets';
import { keysOf } from '../finding-names';

export function findingsInJson(model: LogModel): object[] {
  const listed = listedFindings(model);
  const keys = keysOf(model);
  return listed.map(({ finding, title, message, reason, advice, related }, index) => {
    const { rule, severity, place, startMs, records, errorRecords, subjects, ongoing, causedBy } = finding;
    return {
      id: `F${index + 1}`,
      key: (!finding.leftOver && keys.get(finding.id)) || finding.key,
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
      causedBy: keys.get(causedBy ?? NaN) ?? null,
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
