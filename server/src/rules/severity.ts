// Severity follows consequence, so it depends on when and how often something happened.
import type { Severity } from '../protocol';
import { asSentence } from '../words/phrases';
import { formatDuration, HOUR_MS, SECOND_MS } from '../words/time';
import { goroutineDump } from './catalogue/goroutine-dump';
import type { RecordGroup } from './record-groups';

const STARTUP_NOISE_MS = 90 * SECOND_MS;
/** A run must go on for this long without a repeat before the log shows that something stopped. */
export const MIN_QUIET_MS = 10 * SECOND_MS;
/** In all, and in an hour. */
const MIN_REPEATS = 20;

export function severityOf(group: RecordGroup): Severity {
  if (endedProcess(group)) return 'error';
  if (group.isDuringShutdown || passedWithStartup(group)) return 'info';
  return keepsHappening(group) ? 'warning' : group.rule.severity;
}

/** Why a finding is more or less severe than its records look. */
export function reasonForSeverity(group: RecordGroup): string | undefined {
  const { rule, run, endMs } = group;
  if (endedProcess(group)) return 'The signal ended the process.';
  if (group.isDuringShutdown) return 'The process was already shutting down.';
  if (passedWithStartup(group))
    return `Usual during start-up, and not seen in the remaining ${formatDuration(run.endMs - endMs)}.`;
  if (keepsHappening(group)) return 'Harmless now and then, but it keeps happening.';
  const isHarmless = rule.severity === 'info' && rule.pattern !== undefined;
  return isHarmless ? asSentence(rule.meaning.split('. ', 1)[0] ?? '') : undefined;
}

function endedProcess({ rule, isDeath }: RecordGroup): boolean {
  return rule === goroutineDump && isDeath;
}

function passedWithStartup({ rule, run, endMs }: RecordGroup): boolean {
  const isEarly = run.hasStartup && run.readyMs !== undefined && endMs - run.startMs <= STARTUP_NOISE_MS;
  return rule.isUsualAtStartup === true && isEarly && run.endMs - endMs >= MIN_QUIET_MS;
}

function keepsHappening({ rule, records, startMs, endMs }: RecordGroup): boolean {
  return rule.mattersIfRepeated === true && records / Math.max(1, (endMs - startMs) / HOUR_MS) >= MIN_REPEATS;
}
