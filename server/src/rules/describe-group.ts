// Puts a group of records into words.
import type { Severity } from '../protocol';
import { excerpt } from '../words/log-text';
import { asSentence, countOf, joinParts } from '../words/phrases';
import { formatDuration, formatTimeOfDay, HOUR_MS, SECOND_MS } from '../words/time';
import { goroutineDump } from './catalogue/goroutine-dump';
import { unexplainedError } from './catalogue/unexplained-error';
import { unexplainedWarning } from './catalogue/unexplained-warning';
import type { Finding, Related } from './finding';
import { weightOf, type RecordGroup } from './record-groups';

const STARTUP_NOISE_MS = 90 * SECOND_MS;
/** A run must go on for this long without a repeat before the log shows that something stopped. */
export const MIN_QUIET_MS = 10 * SECOND_MS;
const MIN_REPEATS = 20;

export function describeGroup(group: RecordGroup): Finding {
  const { rule, verdict, records } = group;
  const { severity, reason } = judge(group);
  const isUnexplained = rule === unexplainedError || rule === unexplainedWarning;
  const heading = joinParts([rule.title, verdict.subject], ': ');
  const extent = joinParts([records > 1 && countOf(records, 'record'), describeWhen(group)]);
  const message = isUnexplained
    ? `${verdict.text || '(no message)'} (${joinParts([verdict.source, extent], ', ')})`
    : joinParts([
        `${heading}${extent && ` (${extent})`}.`,
        reason,
        `${records > 1 ? 'First' : 'Logged'}: ${verdict.text}`,
      ]);
  return {
    ...commonFields(group),
    severity,
    title:
      joinParts(
        [!isUnexplained && heading, (isUnexplained || group.isDeath) && excerpt(verdict.text, 80)],
        ': ',
      ) || rule.title,
    message,
    related: repeatsOf(group),
  };
}

export function commonFields(
  group: RecordGroup,
): Omit<Finding, 'severity' | 'title' | 'message' | 'related'> {
  const { rule, run, first: place, endColumn, startMs, endMs, records, errorRecords } = group;
  return {
    rule,
    run,
    place,
    endColumn,
    startMs,
    endMs,
    records,
    errorRecords,
    groupIds: [place.ordinal],
    weight: weightOf(group),
  };
}

export function describeWhen({ startMs, endMs }: RecordGroup): string {
  if (Number.isNaN(startMs)) return '';
  const start = formatTimeOfDay(startMs);
  return endMs - startMs < 1 ? `at ${start}` : `over ${formatDuration(endMs - startMs)} from ${start}`;
}

export function repeatsOf({ samples, first, last }: RecordGroup): Related[] {
  const repeats = samples
    .filter(({ ordinal }) => ordinal !== last.ordinal)
    .map((place) => ({ place, note: 'Again' }));
  return last.ordinal === first.ordinal ? [] : [...repeats, { place: last, note: 'Last record' }];
}

function judge(group: RecordGroup): { severity: Severity; reason?: string } {
  const { rule, run, records, startMs, endMs } = group;
  if (rule === goroutineDump && group.isDeath)
    return { severity: 'error', reason: 'The signal ended the process.' };
  if (group.isDuringShutdown) return { severity: 'info', reason: 'The process was already shutting down.' };

  const quietMs = run.endMs - endMs;
  const isEarly = run.hasStartup && run.readyMs !== undefined && endMs - run.startMs <= STARTUP_NOISE_MS;
  if (rule.isUsualAtStartup && isEarly && quietMs >= MIN_QUIET_MS) {
    return {
      severity: 'info',
      reason: `Usual during start-up, and not seen in the remaining ${formatDuration(quietMs)}.`,
    };
  }
  const isFrequent =
    records >= MIN_REPEATS && records / Math.max(1, (endMs - startMs) / HOUR_MS) >= MIN_REPEATS;
  if (rule.mattersIfRepeated && isFrequent)
    return { severity: 'warning', reason: 'Harmless now and then, but it keeps happening.' };
  const isHarmless = rule.severity === 'info' && rule.pattern !== undefined;
  return {
    severity: rule.severity,
    reason: isHarmless ? asSentence(rule.meaning.split('. ', 1)[0] ?? '') : undefined,
  };
}
