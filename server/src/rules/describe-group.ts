// Puts a group of records into words.
import { excerpt } from '../words/log-text';
import { countOf, joinParts } from '../words/phrases';
import { formatDuration, formatTimeOfDay } from '../words/time';
import { unexplainedError } from './catalogue/unexplained-error';
import { unexplainedWarning } from './catalogue/unexplained-warning';
import type { Finding, Related } from './finding';
import { weightOf, type RecordGroup } from './record-groups';
import { reasonForSeverity, severityOf } from './severity';

export function describeGroup(group: RecordGroup): Finding {
  const { rule, subject, quotation, records } = group;
  const reason = reasonForSeverity(group);
  const isUnexplained = rule === unexplainedError || rule === unexplainedWarning;
  const heading = joinParts([rule.title, subject], ': ');
  const extent = joinParts([records > 1 && countOf(records, 'record'), describeWhen(group)]);
  const message = isUnexplained
    ? `${quotation.text || '(no message)'} (${joinParts([quotation.source, extent], ', ')})`
    : joinParts([
        `${heading}${extent && ` (${extent})`}.`,
        reason,
        `${records > 1 ? 'First' : 'Logged'}: ${quotation.text}`,
      ]);
  return findingOf(group, {
    severity: severityOf(group),
    title:
      joinParts(
        [!isUnexplained && heading, (isUnexplained || group.isDeath) && excerpt(quotation.text, 80)],
        ': ',
      ) || rule.title,
    message,
    related: lastRecordOf(group),
    weight: weightOf(group),
  });
}

export function findingOf(
  group: RecordGroup,
  {
    severity,
    title,
    message,
    advice,
    related,
    weight,
  }: Pick<Finding, 'severity' | 'title' | 'message' | 'advice' | 'related' | 'weight'>,
): Finding {
  const { rule, run, first: place, endColumn, startMs, endMs, records, errorRecords } = group;
  return {
    rule,
    severity,
    title,
    message,
    advice,
    run,
    place,
    endColumn,
    startMs,
    endMs,
    records,
    errorRecords,
    groupIds: [place.ordinal],
    related,
    weight,
  };
}

export function describeWhen({ startMs, endMs }: RecordGroup): string {
  if (Number.isNaN(startMs)) return '';
  const start = formatTimeOfDay(startMs);
  return endMs - startMs < 1 ? `at ${start}` : `over ${formatDuration(endMs - startMs)} from ${start}`;
}

export function lastRecordOf({ first, last }: RecordGroup): Related[] {
  return last.ordinal === first.ordinal ? [] : [{ place: last, note: 'Last record' }];
}
